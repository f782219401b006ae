package org.harrow.seeds.text;

/**
 * One line of a file.
 *
 * @param number counted from 1
 * @param cut whether the line was longer than {@link Lines#MAX_LENGTH}, and the text is only its start
 */
record Line(long number, String text, boolean cut) {
    /** Whether it is blank or a comment. */
    boolean isIdle() {
        String stripped = Entry.strip(text);
        return stripped.isEmpty() || stripped.charAt(0) == '#';
    }

    /** The text, or an IllegalArgumentException if it is not what the file's author wrote. */
    String intactText() {
        if (cut) {
            throw new IllegalArgumentException("the line is longer than " + Lines.MAX_LENGTH + " characters");
        }
        if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(
                    "the line has bytes that are not text in the expected encoding; save the file as UTF-8, or set "
                            + TextSeeds.ENCODING.key());
        }
        return text;
    }
}
