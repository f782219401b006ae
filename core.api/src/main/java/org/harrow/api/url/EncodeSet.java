package org.harrow.api.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** The URL Standard's percent-encode sets. Each holds the controls, the space and all that is not ASCII. */
enum EncodeSet {
    OPAQUE(""),
    FRAGMENT("\"<>`"),
    QUERY("\"#<>'"),
    PATH("\"#<>?^`{}"),
    USERINFO("\"#<>?^`{}/:;=@[\\]|");

    private static final String HEX = "0123456789ABCDEF";
    private static final int REPLACEMENT = 0xFFFD;

    /** One bit for each ASCII character that stands for itself. */
    private final long plainLow;

    private final long plainHigh;

    EncodeSet(String members) {
        long[] plain = new long[2];
        for (int c = '!'; c <= '~'; c++) {
            if (members.indexOf(c) < 0) {
                plain[c / 64] |= 1L << c;
            }
        }
        plainLow = plain[0];
        plainHigh = plain[1];
    }

    boolean isPlain(int c) {
        return c < 128 && ((c < 64 ? plainLow : plainHigh) >>> c & 1) != 0;
    }

    void append(StringBuilder out, String text, int from, int to) {
        append(out, text, from, to, UTF_8);
    }

    void append(StringBuilder out, String text, int from, int to, Charset charset) {
        int plainEnd = from;
        while (plainEnd < to && isPlain(text.charAt(plainEnd))) {
            plainEnd++;
        }
        out.append(text, from, plainEnd);
        if (plainEnd < to) {
            appendEncoded(out, text.substring(plainEnd, to), outputEncoding(charset));
        }
    }

    /** Encodes whole runs, not single characters, because encodings such as ISO-2022-JP have a state. */
    private void appendEncoded(StringBuilder out, String text, Charset charset) {
        CharsetEncoder legacy = charset.equals(UTF_8) ? null : charset.newEncoder();
        var run = new StringBuilder();
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            int scalar = Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c;
            if (legacy == null || scalar < 128 || legacy.canEncode(Character.toString(scalar))) {
                run.appendCodePoint(scalar);
            } else {
                appendBytes(out, run.toString().getBytes(charset));
                run.setLength(0);
                out.append("%26%23").append(scalar).append("%3B");
            }
        }
        appendBytes(out, run.toString().getBytes(charset));
    }

    private void appendBytes(StringBuilder out, byte[] bytes) {
        for (byte b : bytes) {
            int c = b & 0xFF;
            if (isPlain(c)) {
                out.append((char) c);
            } else {
                out.append('%').append(HEX.charAt(c >> 4)).append(HEX.charAt(c & 15));
            }
        }
    }

    /** Pages in UTF-16 and its like send their queries in UTF-8. */
    private static Charset outputEncoding(Charset charset) {
        return charset.name().contains("UTF-") || !charset.canEncode() ? UTF_8 : charset;
    }
}
