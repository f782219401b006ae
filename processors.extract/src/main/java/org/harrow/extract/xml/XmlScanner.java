package org.harrow.extract.xml;

import static org.harrow.extract.Chars.END;

import java.io.IOException;
import java.util.Locale;
import org.harrow.api.url.WebUrl;
import org.harrow.extract.Chars;
import org.jsoup.nodes.Attributes;
import org.jsoup.parser.Parser;

/**
 * Reads XML as tags and text, in constant memory. A conforming parser would stop at the stray ampersands and blank
 * first lines of real sitemaps and feeds. This one skips the DTD, so no declared entity is ever expanded or fetched.
 */
final class XmlScanner {
    /** Text beyond this, between two tags, is dropped. */
    static final int MAX_TEXT = 256 << 10;

    private static final int MAX_NAME = 64;
    private static final int MAX_ATTRIBUTES = 64;

    enum Event {
        /** A start tag; an empty-element tag is this and then an END. */
        START,
        END,
        /** A processing instruction, with its pseudo-attributes. */
        INSTRUCTION,
        END_OF_FILE
    }

    private final Chars in;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder token = new StringBuilder();
    private String name = "";
    private Attributes attributes = new Attributes();
    private boolean endIsDue;
    private int depth;

    XmlScanner(Chars in) {
        this.in = in;
    }

    Event next() throws IOException {
        text.setLength(0);
        if (endIsDue) {
            endIsDue = false;
            depth--;
            return Event.END;
        }
        for (int c = in.next(); c != END; c = in.next()) {
            if (c != '<' || Chars.isSpace(in.peek())) {
                Chars.append(text, c, MAX_TEXT);
            } else if (in.take("!--")) {
                in.skipPast("-->");
            } else if (in.take("![CDATA[")) {
                characterData();
            } else if (in.take("!")) {
                skipDeclaration();
            } else {
                return tag();
            }
        }
        return Event.END_OF_FILE;
    }

    /** The latest tag's name, in lower case and without its prefix. */
    String name() {
        return name.substring(name.indexOf(':') + 1);
    }

    /** The latest tag's attributes, with lowercase names. */
    Attributes attributes() {
        return attributes;
    }

    /** How many elements are open. */
    int depth() {
        return depth;
    }

    /** The text between the latest tag and the one before. */
    String text() {
        return unescaped(text).strip();
    }

    boolean isTextCut() {
        return text.length() > MAX_TEXT;
    }

    private Event tag() throws IOException {
        Event event = in.take("/") ? Event.END : in.take("?") ? Event.INSTRUCTION : Event.START;
        name = readName();
        attributes = new Attributes();
        boolean empty = false;
        for (int c = in.peek(); c != END && c != '<' && !in.take(">"); c = in.peek()) {
            empty = c == '/';
            if (isNamePart(c)) {
                attribute();
            } else {
                in.next();
            }
        }
        endIsDue = empty && event == Event.START;
        depth += event == Event.START ? 1 : event == Event.END ? -1 : 0;
        return event;
    }

    private void attribute() throws IOException {
        String key = readName();
        in.skipSpace();
        if (!in.take("=")) {
            return;
        }
        in.skipSpace();
        token.setLength(0);
        int quote = in.peek() == '"' || in.peek() == '\'' ? in.next() : END;
        for (int c = in.peek(); c != END && c != quote; c = in.peek()) {
            if (quote == END && (c == '>' || Chars.isSpace(c))) {
                break;
            }
            Chars.append(token, in.next(), WebUrl.MAX_LENGTH);
        }
        if (attributes.size() < MAX_ATTRIBUTES) {
            attributes.put(key, unescaped(token));
        }
    }

    private String readName() throws IOException {
        token.setLength(0);
        while (isNamePart(in.peek())) {
            Chars.append(token, in.next(), MAX_NAME);
        }
        return token.toString().toLowerCase(Locale.ROOT);
    }

    private void characterData() throws IOException {
        while (in.peek() != END && !in.take("]]>")) {
            int c = in.next();
            Chars.append(text, c, MAX_TEXT);
            if (c == '&' && !isTextCut()) {
                text.append("amp;");
            }
        }
    }

    /** Stops at the bracket of an internal subset, whose declarations are then skipped one by one. */
    private void skipDeclaration() throws IOException {
        for (int c = in.next(); c != END && c != '>' && c != '['; c = in.next()) {
            if (c == '"' || c == '\'') {
                in.skipPast(Character.toString(c));
            }
        }
    }

    /** By the rules for attributes, which leave {@code &copy=1} in a URL alone. */
    private static String unescaped(StringBuilder raw) {
        return raw.indexOf("&") < 0 ? raw.toString() : Parser.unescapeEntities(raw.toString(), true);
    }

    private static boolean isNamePart(int c) {
        return c > ' ' && "<>/=?\"'".indexOf(c) < 0;
    }
}
