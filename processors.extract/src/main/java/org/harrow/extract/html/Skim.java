package org.harrow.extract.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.harrow.extract.html.TagScanner.UNFINISHED;

import java.io.IOException;
import java.util.Locale;

/**
 * One pass over a page's bytes that keeps only what could bear on a link, so that jsoup is spared the text and most of
 * the tags. It decides nothing: while it {@link #isExact is exact}, jsoup finds the same links in its batches as in the
 * page. The encoding must be one in which markup is ASCII.
 */
final class Skim {
    /** Enough to tell which kind of token a '<' starts. */
    private static final int OPENING = "<![CDATA[".length();

    private final Window window;
    private final TagScanner tag = new TagScanner();
    private final Doubts doubts = new Doubts();
    private Batch batch = new Batch();
    private int batches;
    private int position;
    private boolean finished;

    Skim(Window window) {
        this.window = window;
        position = window.start();
    }

    /** Skims until a batch is full or the page ends. False if it had ended before. */
    boolean nextBatch() throws IOException {
        if (finished) {
            return false;
        }
        if (batches++ > 0) {
            batch = new Batch();
        }
        while (!skimWindow()) {
            if (window.isLast()) {
                finished = true;
                break;
            }
            window.advance(position);
            position = window.start();
        }
        return true;
    }

    Batch batch() {
        return batch;
    }

    /** Once false, the batches are still the skim's best, but the whole page may give other links. */
    boolean isExact() {
        return !doubts.isRaised();
    }

    /** True when the batch is full; false, with the position at any unfinished token, when the window is used up. */
    private boolean skimWindow() {
        byte[] in = window.bytes();
        int to = window.end();
        int lastOpening = window.isLast() ? to - 2 : to - OPENING;
        int next = position;
        while (!batch.isFull()) {
            int open = Bytes.indexOf(in, '<', next, to);
            next = open < 0 || open > lastOpening ? UNFINISHED : token(in, open, to);
            if (next == UNFINISHED) {
                position = open < 0 ? to : open;
                return false;
            }
        }
        position = next;
        return true;
    }

    /** Returns where the token ends. An unfinished one changes nothing, as it will be scanned again. */
    private int token(byte[] in, int open, int to) {
        byte first = in[open + 1];
        if (Bytes.isLetter(first)) {
            return startTag(in, open + 1, to);
        }
        if (first == '/' && open + 2 < to && Bytes.isLetter(in[open + 2])) {
            return endTag(in, open + 2, to);
        }
        if (Bytes.matches(in, open, to, "<!--")) {
            return TextEnds.ofComment(in, open + 2, to);
        }
        if (Bytes.matches(in, open, to, "<![cdata[")) {
            doubts.raise();
        }
        return first == '!' || first == '?' || first == '/' ? TextEnds.ofDeclaration(in, open + 2, to) : open + 1;
    }

    private int endTag(byte[] in, int name, int to) {
        int end = tag.scan(in, name, to);
        if (end != UNFINISHED && tag.kind() != TagKind.OTHER) {
            doubts.endTag(tag.kind());
            if (tag.kind().isStructure()) {
                tag.writeEndTag(in, batch);
            }
        }
        return end;
    }

    private int startTag(byte[] in, int name, int to) {
        int end = tag.scan(in, name, to);
        TagKind kind = tag.kind();
        if (end == UNFINISHED || (kind == TagKind.OTHER && !tag.mayLink())) {
            return end;
        }
        if (kind.holdsText() && !tag.isSelfClosing()) {
            return elementWithText(in, end, to);
        }
        if (kind == TagKind.INTEGRATION && doubts.mayBeForeign() && !tag.isSelfClosing()) {
            int next = Bytes.indexOf(in, '<', end, to);
            if (next < 0 || !TextEnds.isEndTag(in, next, to, name(in))) {
                doubts.loseCount();
            }
        }
        if (kind == TagKind.BASE && batches > 1) {
            doubts.raise();
        }
        doubts.startTag(tag);
        if (tag.mayLink() || kind.isStructure()) {
            keepElement(in);
        }
        return end;
    }

    private void keepElement(byte[] in) {
        TagKind kind = tag.kind();
        int mark = batch.begin();
        switch (kind) {
            case FORM, TEMPLATE, HTML, BODY, BASE -> tag.writeStartTag(in, batch);
            case PLACED, COLUMN -> {
                tag.writeStartTag(in, batch.append("<table>"));
                batch.append("</table>");
            }
            // Passed on, these would make jsoup ignore the rest of the batch.
            case MODAL -> {}
            default -> {
                tag.writeStartTag(in, batch);
                if (kind != TagKind.VOID) {
                    tag.writeEndTag(in, batch);
                }
                batch.dropIfRepeated(mark);
            }
        }
    }

    /** Returns where the element's end tag starts. */
    private int elementWithText(byte[] in, int from, int to) {
        TagKind kind = tag.kind();
        int end = kind == TagKind.SCRIPT ? TextEnds.ofScript(in, from, to) : TextEnds.ofText(in, from, to, name(in));
        if (end == UNFINISHED && !window.isLast()) {
            return UNFINISHED;
        }
        if (end == UNFINISHED) {
            doubts.raise();
            end = to;
        }
        doubts.text(kind, in, from, end);
        boolean keepsText = kind == TagKind.SCRIPT
                || (kind == TagKind.STYLE && TagScanner.mayNameUrl(in, from, end))
                || (kind == TagKind.TITLE && !doubts.mayBeForeign());
        if (keepsText || tag.mayLink()) {
            int mark = batch.begin();
            tag.writeStartTag(in, batch);
            tag.writeEndTag(in, batch.append(in, from, keepsText ? end : from));
            batch.dropIfRepeated(mark);
        }
        return end;
    }

    private String name(byte[] in) {
        return new String(in, tag.nameStart(), tag.nameEnd() - tag.nameStart(), ISO_8859_1).toLowerCase(Locale.ROOT);
    }
}
