package org.harrow.extract.html;

import java.util.EnumSet;
import java.util.Set;

/**
 * Watches a skim for markup whose meaning depends on the tree, which the skim does not build. It may doubt too much,
 * which costs a parse of the whole page, but never too little.
 */
final class Doubts {
    private boolean raised;

    /** No fewer than the svg and math elements that are open. */
    private int openSvg;

    private int openMath;

    /** HTML was seen inside SVG or MathML, after which their end tags may be ignored and the counts are void. */
    private boolean lostCount;

    private final Set<TagKind> seen = EnumSet.noneOf(TagKind.class);

    boolean isRaised() {
        return raised;
    }

    void raise() {
        raised = true;
    }

    /** Whether the current tag may be one of SVG or MathML. */
    boolean mayBeForeign() {
        return openSvg > 0 || openMath > 0;
    }

    void startTag(TagScanner tag) {
        switch (tag.kind()) {
            case SVG -> openSvg += tag.isSelfClosing() ? 0 : 1;
            case MATH -> openMath += tag.isSelfClosing() ? 0 : 1;
            case MODAL -> raised = true;
            case PLACED -> raised |= tag.mayLink();
            case COLUMN -> raised |= tag.mayLink() || seen.contains(TagKind.TEMPLATE);
            case BASE, HTML, BODY -> {
                boolean isFirst = seen.add(tag.kind());
                raised |= tag.mayLink() && (!isFirst || seen.contains(TagKind.TEMPLATE) || mayBeForeign());
            }
            case FORM, TEMPLATE -> {
                seen.add(tag.kind());
                raised |= mayBeForeign();
            }
            case SCRIPT, STYLE, TITLE, OPAQUE -> raised |= tag.isSelfClosing();
            default -> {}
        }
    }

    void endTag(TagKind kind) {
        if (kind == TagKind.SVG && openSvg > 0 && !lostCount) {
            openSvg--;
        } else if (kind == TagKind.MATH && openMath > 0 && !lostCount) {
            openMath--;
        } else if (kind.isStructure()) {
            raised |= mayBeForeign();
        }
    }

    /** For an integration point in SVG or MathML that holds more than text. */
    void loseCount() {
        lostCount = true;
    }

    /** In SVG and MathML, the content of these elements is markup, with entities; only SVG's scripts are text. */
    void text(TagKind kind, byte[] in, int from, int to) {
        if (mayBeForeign() && (kind != TagKind.SCRIPT || openMath > 0)) {
            boolean isCode = kind == TagKind.STYLE || kind == TagKind.SCRIPT;
            raised |= Bytes.contains(in, '<', from, to) || (isCode && Bytes.contains(in, '&', from, to));
        }
    }
}
