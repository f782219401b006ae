package org.harrow.api.control;

/** Makes text from sites safe to show. Any thread may call it. */
public final class Printable {
    private Printable() {}

    /** The text with control characters, line breaks and direction overrides spelt out, so that it stays one line. */
    public static String line(String text) {
        int safeLength = 0;
        while (safeLength < text.length() && !isUnsafe(text.charAt(safeLength))) {
            safeLength++;
        }
        if (safeLength == text.length()) {
            return text;
        }
        StringBuilder safe = new StringBuilder();
        text.chars().forEach(c -> safe.append(isUnsafe(c) ? String.format("\\u%04x", c) : String.valueOf((char) c)));
        return safe.toString();
    }

    private static boolean isUnsafe(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}
