package org.harrow.shell.command;

import java.util.ArrayList;
import java.util.List;
import org.harrow.api.control.RefusedException;

/**
 * The first command of a shell line, split into words. Quotes group, and nothing else is special within a word, so URLs
 * and regular expressions can be pasted as they are.
 *
 * @param piped whether a {@code |} that stands alone ended the command, rather than a final {@code ;} or the line's end
 * @param rest what follows
 */
public record Words(List<String> words, boolean piped, String rest) {
    public static Words split(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            char next = line.charAt(at);
            if (next == '\n' || ((next == '|' || next == ';') && endsWord(line, at + 1))) {
                return new Words(words, next == '|', line.substring(at + 1));
            } else if (Character.isWhitespace(next)) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(line, at, word);
                words.add(word.toString());
            }
        }
        return new Words(words, false, "");
    }

    /** The word as a POSIX shell needs it, for a command that the operator is to copy. */
    public static String quote(String word) {
        return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** A quote opens only at a word's start or after "=": elsewhere it is an apostrophe in a URL. */
    private static int readWord(String line, int start, StringBuilder word) {
        int at = start;
        while (!endsWord(line, at) && !(line.charAt(at) == ';' && endsWord(line, at + 1))) {
            char next = line.charAt(at);
            boolean mayOpen = at == start || (line.charAt(at - 1) == '=' && word.indexOf("/") < 0);
            if (mayOpen && (next == '"' || next == '\'')) {
                int end = line.indexOf(next, at + 1);
                if (end < 0) {
                    throw new RefusedException("the quote at column " + (at + 1) + " is not closed");
                }
                word.append(line, at + 1, end);
                at = end + 1;
            } else {
                word.append(next);
                at++;
            }
        }
        return at;
    }

    private static boolean endsWord(String line, int at) {
        return at == line.length() || Character.isWhitespace(line.charAt(at));
    }
}
