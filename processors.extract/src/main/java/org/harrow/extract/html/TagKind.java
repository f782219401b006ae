package org.harrow.extract.html;

import java.util.Map;

/** The tags that the skim must tell apart, by what the HTML parser does with them. */
enum TagKind {
    OTHER(""),
    ANCHOR("a"),
    /** The common ones among those that need no end tag. */
    VOID("img link meta input source area"),
    BASE("base"),
    SCRIPT("script"),
    STYLE("style"),
    TITLE("title"),
    /** Their content is text, and of no interest. */
    OPAQUE("textarea xmp iframe noembed noframes"),
    /** The parser merges all such tags into one element, as it does those of the body. */
    HTML("html"),
    BODY("body"),
    /** Whether a form counts depends on the forms, templates and noscripts around it. */
    FORM("form noscript"),
    TEMPLATE("template"),
    /** The parser ignores them out of place. */
    PLACED("table caption colgroup thead tbody tfoot tr td th head select"),
    COLUMN("col"),
    /** They change how all that follows is parsed. */
    MODAL("frameset frame plaintext"),
    SVG("svg"),
    MATH("math"),
    /** Where HTML may start again inside SVG or MathML. */
    INTEGRATION("foreignobject desc mi mo mn ms mtext annotation-xml");

    private final String names;

    TagKind(String names) {
        this.names = names;
    }

    /** Whether the tokenizer reads all up to the end tag as text. */
    boolean holdsText() {
        return this == SCRIPT || this == STYLE || this == TITLE || this == OPAQUE;
    }

    /** Whether jsoup gets these start and end tags wherever they stand. */
    boolean isStructure() {
        return this == FORM || this == TEMPLATE;
    }

    static Map<String, TagKind> byName() {
        return NameTable.byName(values(), kind -> kind.names);
    }
}
