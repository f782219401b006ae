package org.harrow.index.text;

import java.text.Normalizer;

/** Collects text up to a limit, with single spaces and without invisible characters. One thread may use it. */
final class PlainText {
    private final StringBuilder text = new StringBuilder();
    private final int limit;
    private boolean spaceDue;

    PlainText(int limit) {
        this.limit = limit;
    }

    static String of(String raw, int limit) {
        PlainText plain = new PlainText(limit);
        plain.append(raw);
        return plain.toString();
    }

    void append(CharSequence raw) {
        for (int i = 0; i < raw.length() && !isFull(); i++) {
            char c = raw.charAt(i);
            if (c <= ' ' || (c >= 0x7f && (Character.isSpaceChar(c) || Character.isISOControl(c) || c == '\u200b'))) {
                spaceDue = true;
            } else if (c < 0x7f || Character.getType(c) != Character.FORMAT) {
                if (spaceDue && !text.isEmpty()) {
                    text.append(' ');
                }
                spaceDue = false;
                text.append(c);
            }
        }
    }

    void endWord() {
        spaceDue = true;
    }

    boolean isFull() {
        return text.length() >= limit;
    }

    @Override
    public String toString() {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }
}
