package org.harrow.extract.script;

import static org.harrow.extract.Chars.END;

import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.harrow.extract.Chars;
import org.harrow.extract.Guesses;

/**
 * Finds the string literals of JavaScript, and so of JSON, in one pass, with what the tokens around each say of its use.
 * It does not parse. A string or regular expression ends with its line, so a misreading does not spread.
 */
final class ScriptScanner {
    enum Use {
        /** What {@code import} or {@code export ... from} names. */
        MODULE,
        /** What {@code importScripts(...)} or {@code new URL(..., import.meta.url)} names, relative to the script. */
        SIBLING,
        /** A property's name. */
        KEY,
        /** A part of a longer string, or what a bundler has already resolved. */
        FRAGMENT,
        VALUE
    }

    private static final int WORD = -2;
    private static final int LITERAL = -3;
    private static final int MAX_WORD = 20;
    private static final int MAX_LITERAL = 8 * Guesses.MAX_LENGTH;
    private static final int MAX_TEMPLATE_DEPTH = 64;
    private static final List<String> BEFORE_EXPRESSION =
            List.of("return", "typeof", "case", "in", "of", "void", "delete", "throw", "else", "yield", "await");

    private final Chars in;
    private final BiConsumer<String, Use> found;
    private final StringBuilder text = new StringBuilder();

    /** The latest identifier or number. */
    private final StringBuilder word = new StringBuilder();

    /** The latest token and the one before: a punctuator, WORD or LITERAL. */
    private int previous = ';';

    private int beforePrevious = ';';

    /** How many braces are open, and how many were when each open template substitution began. */
    private int braces;

    private final int[] substitutions = new int[MAX_TEMPLATE_DEPTH];
    private int openSubstitutions;
    private boolean inImportScripts;

    private ScriptScanner(Chars in, BiConsumer<String, Use> found) {
        this.in = in;
        this.found = found;
    }

    static void scan(Chars script, BiConsumer<String, Use> found) throws IOException {
        new ScriptScanner(script, found).run();
    }

    private void run() throws IOException {
        for (int c = nextAfterSpace(); c != END; c = nextAfterSpace()) {
            int token = token(c);
            beforePrevious = previous;
            previous = token;
        }
    }

    private int token(int c) throws IOException {
        if (isWordPart(c)) {
            word.setLength(0);
            word.append((char) c);
            while (isWordPart(in.peek())) {
                Chars.append(word, in.next(), MAX_WORD);
            }
            return WORD;
        }
        switch (c) {
            case '"', '\'', '`' -> {
                return literal(c, true);
            }
            case '/' -> {
                return startsExpression() ? regularExpression() : c;
            }
            case '(' -> inImportScripts = previous == WORD && wordIs("importScripts");
            case ')' -> inImportScripts = false;
            case '{' -> braces++;
            case '}' -> {
                if (openSubstitutions > 0 && substitutions[openSubstitutions - 1] == braces) {
                    openSubstitutions--;
                    return literal('`', false);
                }
                braces--;
            }
            default -> {}
        }
        return c;
    }

    private int literal(int quote, boolean fromItsStart) throws IOException {
        text.setLength(0);
        for (int c = in.next(); c != quote; c = in.next()) {
            if (c == END || (quote != '`' && (c == '\n' || c == '\r'))) {
                return ';';
            }
            if (c == '$' && quote == '`' && openSubstitutions < MAX_TEMPLATE_DEPTH && in.take("{")) {
                substitutions[openSubstitutions++] = braces;
                found.accept(text.toString(), Use.FRAGMENT);
                return '+';
            }
            int character = c == '\\' ? StringEscapes.read(in) : c;
            if (character >= 0) {
                Chars.append(text, character, MAX_LITERAL);
            }
        }
        found.accept(text.toString(), fromItsStart ? use() : Use.FRAGMENT);
        return LITERAL;
    }

    private Use use() throws IOException {
        skipSpaceAndComments();
        int next = in.peek();
        boolean isArgument = previous == '(' && beforePrevious == WORD;
        if (previous == WORD && (wordIs("import") || wordIs("from"))) {
            return Use.MODULE;
        }
        if (next == '+' || (previous == '+' && !startsFromRoot())) {
            return Use.FRAGMENT;
        }
        if (isArgument && wordIs("import")) {
            return Use.MODULE;
        }
        if (isArgument && (wordIs("require") || wordIs("__webpack_require__"))) {
            return Use.FRAGMENT;
        }
        if (inImportScripts || (isArgument && wordIs("URL") && isFollowedByOwnUrl())) {
            return Use.SIBLING;
        }
        return next == ':' && (previous == '{' || previous == ',') ? Use.KEY : Use.VALUE;
    }

    /** What is put before such a path is most often the site's own origin. */
    private boolean startsFromRoot() {
        return text.indexOf("/") == 0 && text.indexOf("/", 1) > 0;
    }

    private boolean isFollowedByOwnUrl() throws IOException {
        if (!in.take(",")) {
            return false;
        }
        in.skipSpace();
        return in.take("import.meta.url");
    }

    /** Whether a slash here starts a regular expression and is no division. */
    private boolean startsExpression() {
        return previous == WORD
                ? BEFORE_EXPRESSION.stream().anyMatch(this::wordIs)
                : previous != LITERAL && previous != ')' && previous != ']' && previous != '<';
    }

    private int regularExpression() throws IOException {
        boolean inClass = false;
        for (int c = in.next(); c != END && c != '\n' && c != '\r' && (inClass || c != '/'); c = in.next()) {
            if (c == '\\') {
                in.next();
            } else if (c == '[' || c == ']') {
                inClass = c == '[';
            }
        }
        return LITERAL;
    }

    private int nextAfterSpace() throws IOException {
        skipSpaceAndComments();
        return in.next();
    }

    private void skipSpaceAndComments() throws IOException {
        while (true) {
            in.skipSpace();
            if (in.peek() != '/') {
                return;
            }
            if (in.take("//")) {
                in.line(0);
            } else if (in.take("/*")) {
                in.skipPast("*/");
            } else {
                return;
            }
        }
    }

    private boolean wordIs(String keyword) {
        return keyword.contentEquals(word);
    }

    private static boolean isWordPart(int c) {
        return (c >= 'a' && c <= 'z')
                || (c >= 'A' && c <= 'Z')
                || (c >= '0' && c <= '9')
                || c == '_'
                || c == '$'
                || c >= 0x80;
    }
}
