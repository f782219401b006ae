package org.harrow.extract.html;

import java.util.Arrays;
import java.util.Map;
import org.harrow.extract.Chars;

/**
 * Reads one tag as HTML's tokenizer does, and remembers where its parts are until the next. It errs on one side only: a
 * tag that it calls free of links has none by {@link ElementLinks}.
 */
final class TagScanner {
    /** What a scan answers when the token does not end within the range. */
    static final int UNFINISHED = -1;

    /** jsoup keeps no more of a tag's attributes. */
    private static final int MAX_ATTRIBUTES = 512;

    private static final String SPACE = " \t\n\f\r";
    private static final NameTable<TagKind> TAGS = new NameTable<>(TagKind.byName(), Map.of(), SPACE + "/>");

    private static final NameTable<Syntax> ATTRIBUTES = new NameTable<>(
            Syntax.BY_NAME,
            Map.of(Syntax.HANDLER_PREFIX, Syntax.SCRIPT, Syntax.DATA_PREFIX, Syntax.PRIVATE),
            SPACE + "/>=");

    private TagKind kind = TagKind.OTHER;
    private int nameStart;
    private int nameEnd;
    private boolean selfClosing;
    private boolean mayLink;

    /** For each attribute that bears on links: where it starts, where its value starts, and where it ends. */
    private int[] spans = new int[24];

    private int spanCount;

    /** Scans from the first letter of a tag's name, and returns where the tag ends. */
    int scan(byte[] in, int from, int to) {
        long name = TAGS.read(in, from, to);
        int position = NameTable.end(name);
        TagKind known = TAGS.meaning(name);
        kind = known == null ? TagKind.OTHER : known;
        nameStart = from;
        nameEnd = position;
        selfClosing = false;
        mayLink = false;
        spanCount = 0;
        for (int count = 0; position >= 0 && position < to; ) {
            byte b = in[position];
            if (b == '>') {
                return position + 1;
            } else if (b == '/' || Chars.isSpace(b)) {
                position++;
                selfClosing = b == '/' && position < to && in[position] == '>';
            } else {
                position = attribute(in, position, to, count++ < MAX_ATTRIBUTES);
            }
        }
        return UNFINISHED;
    }

    private int attribute(byte[] in, int start, int to, boolean counts) {
        // An equals sign may start a name, but then the name is none that we know.
        boolean isOdd = in[start] == '=';
        long name = ATTRIBUTES.read(in, isOdd ? start + 1 : start, to);
        int keyEnd = NameTable.end(name);
        int valueStart = skipSpace(in, keyEnd, to);
        int end = keyEnd;
        if (valueStart < to && in[valueStart] == '=') {
            valueStart = skipSpace(in, valueStart + 1, to);
            end = valueEnd(in, valueStart, to);
        } else {
            valueStart = keyEnd;
        }
        Syntax syntax = isOdd ? null : ATTRIBUTES.meaning(name);
        if (syntax != null && end >= 0 && counts) {
            keep(in, syntax, start, keyEnd, valueStart, end);
        }
        return end;
    }

    private void keep(byte[] in, Syntax syntax, int start, int keyEnd, int valueStart, int end) {
        if ((syntax == Syntax.QUALIFIER && kind == TagKind.ANCHOR)
                || (syntax == Syntax.PRIVATE && !isLazy(in, start, keyEnd))) {
            return;
        }
        mayLink = mayLink || mayLink(syntax, in, valueStart, end);
        if (spanCount + 3 > spans.length) {
            spans = Arrays.copyOf(spans, 2 * spans.length);
        }
        spans[spanCount++] = start;
        spans[spanCount++] = valueStart;
        spans[spanCount++] = end;
    }

    private static boolean isLazy(byte[] in, int start, int end) {
        return Bytes.matches(in, end - "src".length(), end, "src")
                || (end - start >= "srcset".length() && Bytes.matches(in, end - "srcset".length(), end, "srcset"));
    }

    /** A character reference could stand for anything, so an ampersand always may. */
    private static boolean mayLink(Syntax syntax, byte[] in, int from, int to) {
        return switch (syntax) {
            case QUALIFIER -> false;
            case CSS -> Bytes.contains(in, '&', from, to) || mayNameUrl(in, from, to);
            case SCRIPT -> mayHoldString(in, from, to) || Bytes.contains(in, '&', from, to);
            case VALUE -> mayBePath(in, from, to);
            default -> true;
        };
    }

    /** The quotes around the value do not count. */
    private static boolean mayHoldString(byte[] in, int from, int to) {
        return Bytes.contains(in, '\'', from + 1, to - 1)
                || Bytes.contains(in, '"', from + 1, to - 1)
                || Bytes.contains(in, '`', from, to);
    }

    private static boolean mayBePath(byte[] in, int from, int to) {
        return Bytes.contains(in, '.', from, to)
                || Bytes.contains(in, '/', from, to)
                || Bytes.contains(in, '&', from, to);
    }

    /** Whether CSS has an escape, an import, or a function that ends as url, src, image or image-set does. */
    static boolean mayNameUrl(byte[] in, int from, int to) {
        for (int at = from; (at = Bytes.indexOf(in, '(', at + 1, to)) >= 0; ) {
            if ("lcet".indexOf(in[at - 1] | 0x20) >= 0) {
                return true;
            }
        }
        for (int at = from - 1; (at = Bytes.indexOf(in, '@', at + 1, to)) >= 0; ) {
            if (Bytes.matches(in, at, to, "@import")) {
                return true;
            }
        }
        return Bytes.contains(in, '\\', from, to);
    }

    private static int valueEnd(byte[] in, int start, int to) {
        if (start < to && (in[start] == '"' || in[start] == '\'')) {
            int close = Bytes.indexOf(in, in[start], start + 1, to);
            return close < 0 ? UNFINISHED : close + 1;
        }
        int end = start;
        while (end < to && in[end] != '>' && !Chars.isSpace(in[end])) {
            end++;
        }
        return end;
    }

    private static int skipSpace(byte[] in, int from, int to) {
        int position = from;
        while (position < to && Chars.isSpace(in[position])) {
            position++;
        }
        return position;
    }

    TagKind kind() {
        return kind;
    }

    int nameStart() {
        return nameStart;
    }

    int nameEnd() {
        return nameEnd;
    }

    boolean isSelfClosing() {
        return selfClosing;
    }

    boolean mayLink() {
        return mayLink;
    }

    /** Writes the start tag with only the attributes that bear on links. */
    void writeStartTag(byte[] in, Batch out) {
        out.append('<').append(in, nameStart, nameEnd);
        for (int i = 0; i < spanCount; i += 3) {
            int start = spans[i];
            int valueStart = spans[i + 1];
            int end = spans[i + 2];
            int fragment = kind == TagKind.ANCHOR && valueStart == start + "href=".length()
                    ? fragmentStart(in, start, end)
                    : -1;
            out.append(' ');
            if (fragment < 0) {
                out.append(in, start, end);
            } else {
                out.append(in, start, fragment + 1).append(in[valueStart]);
            }
        }
        out.append('>');
    }

    void writeEndTag(byte[] in, Batch out) {
        out.append('<').append('/').append(in, nameStart, nameEnd).append('>');
    }

    /** Where a plain, quoted href has its number sign, or -1. Without fragments, far more anchors are alike. */
    private static int fragmentStart(byte[] in, int start, int end) {
        if (!Bytes.matches(in, start, end, "href=\"")) {
            return -1;
        }
        int url = start + "href=\"".length();
        int sign = Bytes.indexOf(in, '#', url, end);
        boolean isPlain = sign >= 0
                && !Bytes.contains(in, '&', url, sign)
                && (!Bytes.contains(in, ':', url, sign) || Bytes.matches(in, url, sign, "http"));
        return isPlain ? sign : -1;
    }
}
