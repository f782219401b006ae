package org.harrow.extract.script;

import java.io.IOException;
import org.harrow.extract.Chars;

/** The escapes of JavaScript's string literals. */
final class StringEscapes {
    /** For an escape that stands for no character. */
    private static final int NOTHING = -1;

    private StringEscapes() {}

    /** Reads what follows a backslash, and returns its code point or code unit; negative if there is none. */
    static int read(Chars in) throws IOException {
        if (in.take("\r\n")) {
            return NOTHING;
        }
        int c = in.next();
        return switch (c) {
            case '\n', '\r' -> NOTHING;
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'v' -> 0x0B;
            case '0' -> 0;
            case 'x' -> hexadecimal(in, 2);
            case 'u' -> in.take("{") ? inBraces(in) : hexadecimal(in, 4);
            default -> c;
        };
    }

    private static int inBraces(Chars in) throws IOException {
        int value = hexadecimal(in, 6);
        return in.take("}") && value <= Character.MAX_CODE_POINT ? value : NOTHING;
    }

    private static int hexadecimal(Chars in, int maxDigits) throws IOException {
        int value = 0;
        for (int i = 0; i < maxDigits && Character.digit(in.peek(), 16) >= 0; i++) {
            value = value * 16 + Character.digit(in.next(), 16);
        }
        return value;
    }
}
