package org.harrow.extract.html;

import static org.harrow.extract.html.TagScanner.UNFINISHED;

import org.harrow.extract.Chars;

/** Where the stretches end in which HTML's tokenizer sees no tags. Each search answers UNFINISHED if none does. */
final class TextEnds {
    private TextEnds() {}

    /** The position after a comment whose opening dashes are at {@code dashes}. */
    static int ofComment(byte[] in, int dashes, int to) {
        for (int close = dashes + 1; (close = Bytes.indexOf(in, '>', close + 1, to)) >= 0; ) {
            if (followsDashes(in, close)
                    || (in[close - 1] == '!' && close > dashes + 4 && followsDashes(in, close - 1))) {
                return close + 1;
            }
        }
        return UNFINISHED;
    }

    /** The position after a doctype, or anything else that is read as a bogus comment. */
    static int ofDeclaration(byte[] in, int from, int to) {
        int close = Bytes.indexOf(in, '>', from, to);
        return close < 0 ? UNFINISHED : close + 1;
    }

    /** Where the end tag of an element such as style or textarea starts. */
    static int ofText(byte[] in, int from, int to, String name) {
        for (int open = from - 1; (open = Bytes.indexOf(in, '<', open + 1, to)) >= 0; ) {
            if (isEndTag(in, open, to, name)) {
                return open;
            }
        }
        return UNFINISHED;
    }

    /** Where a script's end tag starts. Inside {@code <!--}, a nested {@code <script>} hides the next one. */
    static int ofScript(byte[] in, int from, int to) {
        boolean escaped = false;
        boolean nested = false;
        for (int i = from; i < to; i++) {
            if (!escaped && (i = Bytes.indexOf(in, '<', i, to)) < 0) {
                break;
            }
            if (in[i] == '>' && followsDashes(in, i)) {
                escaped = false;
                nested = false;
            } else if (in[i] == '<' && isEndTag(in, i, to, "script")) {
                if (!nested) {
                    return i;
                }
                nested = false;
            } else if (in[i] == '<') {
                nested |= escaped && isName(in, i + 1, to, "script");
                escaped |= Bytes.matches(in, i, to, "<!--");
            }
        }
        return UNFINISHED;
    }

    static boolean isEndTag(byte[] in, int open, int to, String name) {
        return open + 1 < to && in[open + 1] == '/' && isName(in, open + 2, to, name);
    }

    private static boolean isName(byte[] in, int at, int to, String name) {
        int after = at + name.length();
        return after < to
                && Bytes.matches(in, at, to, name)
                && (in[after] == '>' || in[after] == '/' || Chars.isSpace(in[after]));
    }

    private static boolean followsDashes(byte[] in, int position) {
        return in[position - 1] == '-' && in[position - 2] == '-';
    }
}
