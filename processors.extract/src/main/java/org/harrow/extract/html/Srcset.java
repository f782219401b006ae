package org.harrow.extract.html;

import java.util.function.Consumer;
import org.harrow.extract.Chars;

/** HTML's steps to parse a srcset attribute, in which a comma may also be part of a URL. */
final class Srcset {
    private Srcset() {}

    static void forEachUrl(String srcset, Consumer<String> found) {
        int position = 0;
        while (position < srcset.length()) {
            if (srcset.charAt(position) == ',' || Chars.isSpace(srcset.charAt(position))) {
                position++;
                continue;
            }
            int start = position;
            while (position < srcset.length() && !Chars.isSpace(srcset.charAt(position))) {
                position++;
            }
            int end = position;
            while (srcset.charAt(end - 1) == ',') {
                end--;
            }
            found.accept(srcset.substring(start, end));
            position = end < position ? position : descriptorsEnd(srcset, position);
        }
    }

    private static int descriptorsEnd(String srcset, int from) {
        boolean inParentheses = false;
        for (int i = from; i < srcset.length(); i++) {
            char c = srcset.charAt(i);
            if (c == ',' && !inParentheses) {
                return i;
            }
            inParentheses = c == '(' || (inParentheses && c != ')');
        }
        return srcset.length();
    }
}
