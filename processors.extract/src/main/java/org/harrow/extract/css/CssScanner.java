package org.harrow.extract.css;

import static org.harrow.extract.Chars.END;

import java.io.IOException;
import java.util.Locale;
import java.util.function.Consumer;
import org.harrow.api.url.WebUrl;
import org.harrow.extract.Chars;

/** Finds the URLs that a style sheet loads, by the token rules of CSS Syntax 3, in one pass. */
public final class CssScanner {
    private static final int MAX_NAME = 32;
    private static final int REPLACEMENT = 0xFFFD;

    private final Chars in;
    private final Consumer<String> found;
    private final StringBuilder token = new StringBuilder();

    /** How many parentheses are open. */
    private int depth;

    /** The depth at which strings are URLs, inside image-set() or src(); -1 elsewhere. */
    private int depthOfUrlStrings = -1;

    private boolean afterImport;

    /** In the prelude of a rule such as @namespace or @supports, whose URLs are never loaded. */
    private boolean inInertPrelude;

    private CssScanner(Chars in, Consumer<String> found) {
        this.in = in;
        this.found = found;
    }

    /** Reads a sheet, or the declarations of a style attribute. */
    public static void scan(Chars css, Consumer<String> found) throws IOException {
        new CssScanner(css, found).run();
    }

    private void run() throws IOException {
        for (int c = in.peek(); c != END; c = in.peek()) {
            if (Chars.isSpace(c)) {
                in.next();
            } else if (c == '/' && in.take("/*")) {
                in.skipPast("*/");
            } else {
                boolean isImported = afterImport;
                afterImport = false;
                if (startsName(c)) {
                    identLike();
                } else {
                    delimiter(in.next(), isImported);
                }
            }
        }
    }

    private void delimiter(int c, boolean isImported) throws IOException {
        switch (c) {
            case '"', '\'' -> {
                if (string(c) && (isImported || depth == depthOfUrlStrings)) {
                    emit();
                }
            }
            case '@' -> {
                name();
                switch (lowerCaseToken()) {
                    case "import" -> afterImport = true;
                    case "namespace", "supports", "document", "-moz-document" -> inInertPrelude = true;
                    default -> {}
                }
            }
            case '#' -> name();
            case '(' -> depth++;
            case ')' -> {
                depthOfUrlStrings = depth == depthOfUrlStrings ? -1 : depthOfUrlStrings;
                depth = Math.max(0, depth - 1);
            }
            case ';', '{', '}' -> {
                inInertPrelude = false;
                depthOfUrlStrings = -1;
                depth = 0;
            }
            default -> {}
        }
    }

    private void identLike() throws IOException {
        name();
        if (in.peek() != '(') {
            return;
        }
        in.next();
        depth++;
        switch (lowerCaseToken()) {
            case "url" -> url();
            case "src", "image", "image-set", "-webkit-image-set" -> depthOfUrlStrings = depth;
            default -> {}
        }
    }

    /** Leaves the closing parenthesis to the caller. */
    private void url() throws IOException {
        in.skipSpace();
        int first = in.peek();
        boolean isQuoted = first == '"' || first == '\'';
        if (isQuoted ? string(in.next()) : unquotedUrl()) {
            emit();
        }
    }

    /** False for a bad URL token, which is skipped whole. */
    private boolean unquotedUrl() throws IOException {
        token.setLength(0);
        boolean good = true;
        boolean afterSpace = false;
        for (int c = in.peek(); c != ')' && c != END; c = in.peek()) {
            if (Chars.isSpace(c)) {
                in.next();
                afterSpace = true;
                continue;
            }
            boolean escaped = startsEscape();
            good &= !afterSpace
                    && (escaped || (c > ' ' && c != 0x7F && c != '"' && c != '\'' && c != '(' && c != '\\'));
            Chars.append(token, escaped ? escape() : in.next(), WebUrl.MAX_LENGTH);
        }
        return good;
    }

    /** False for a bad string, which a newline ends. */
    private boolean string(int quote) throws IOException {
        token.setLength(0);
        for (int c = in.peek(); c != END; c = in.peek()) {
            if (isNewline(c)) {
                return false;
            } else if (c != '\\') {
                if (in.next() == quote) {
                    return true;
                }
                Chars.append(token, c, WebUrl.MAX_LENGTH);
            } else if (startsEscape()) {
                Chars.append(token, escape(), WebUrl.MAX_LENGTH);
            } else {
                in.next();
                skipOneSpace();
            }
        }
        return true;
    }

    private void name() throws IOException {
        token.setLength(0);
        for (int c = in.peek(); startsName(c); c = in.peek()) {
            Chars.append(token, c == '\\' ? escape() : in.next(), MAX_NAME);
        }
    }

    /** Digits count too, since the unit of a number is no function's name. */
    private boolean startsName(int c) throws IOException {
        return (c >= 'a' && c <= 'z')
                || c == '-'
                || (c >= '0' && c <= '9')
                || (c >= 'A' && c <= 'Z')
                || c == '_'
                || c >= 0x80
                || (c == '\\' && startsEscape());
    }

    private boolean startsEscape() throws IOException {
        return in.peek() == '\\' && !isNewline(in.peek(1)) && in.peek(1) != END;
    }

    private int escape() throws IOException {
        in.next();
        int value = 0;
        int digits = 0;
        for (; digits < 6 && in.peek() < 0x80 && Character.digit(in.peek(), 16) >= 0; digits++) {
            value = value * 16 + Character.digit(in.next(), 16);
        }
        if (digits == 0) {
            return in.next();
        }
        skipOneSpace();
        boolean isScalar =
                value != 0 && value <= Character.MAX_CODE_POINT && Character.getType(value) != Character.SURROGATE;
        return isScalar ? value : REPLACEMENT;
    }

    private void skipOneSpace() throws IOException {
        if (!in.take("\r\n") && Chars.isSpace(in.peek())) {
            in.next();
        }
    }

    private void emit() {
        if (!inInertPrelude) {
            found.accept(token.toString());
        }
    }

    private String lowerCaseToken() {
        return token.toString().toLowerCase(Locale.ROOT);
    }

    private static boolean isNewline(int c) {
        return c == '\n' || c == '\r' || c == '\f';
    }
}
