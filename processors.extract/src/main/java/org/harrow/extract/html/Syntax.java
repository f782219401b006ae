package org.harrow.extract.html;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an attribute's value is written. Only the attributes named here have a bearing on links. */
enum Syntax {
    URL("href xlink:href src poster data background lowsrc dynsrc longdesc cite manifest action formaction code"),
    URL_LIST("archive"),
    SRCSET("srcset imagesrcset data-original-set data-bgset"),
    /** By the conventions of lazy loaders, which other scripts use for other things. */
    LAZY_URL("data-original data-lazy data-lazyload data-echo data-bg data-bg-image data-background"
            + " data-background-image data-poster data-image data-img data-thumb data-thumbnail data-src-retina"
            + " data-src-small data-src-medium data-src-large data-large_image data-zoom-image"),
    /** Perhaps a URL that a script will use. */
    GUESS("data-href data-url"),
    CSS("style fill stroke filter mask clip-path cursor marker-start marker-mid marker-end"),
    /** An event handler's. */
    SCRIPT(""),
    /** Any other data attribute's. It is a lazy loader's if the name ends in src or srcset. */
    PRIVATE(""),
    HTML("srcdoc"),
    /** A meta tag's, whose name says what it is. */
    CONTENT("content"),
    /** A parameter's or an option's. */
    VALUE("value"),
    /** No link, but it says what another attribute means. */
    QUALIFIER("rel type name property itemprop http-equiv method formmethod codebase");

    static final String HANDLER_PREFIX = "on";

    static final String DATA_PREFIX = "data-";

    /** The attributes that are known by their whole name. */
    static final Map<String, Syntax> BY_NAME = NameTable.byName(values(), syntax -> syntax.names);

    private final String names;

    Syntax(String names) {
        this.names = names;
    }

    static @Nullable Syntax of(String attribute) {
        Syntax named = BY_NAME.get(attribute);
        if (named != null) {
            return named;
        }
        if (attribute.startsWith(DATA_PREFIX)) {
            return attribute.endsWith("src") ? LAZY_URL : attribute.endsWith("srcset") ? SRCSET : PRIVATE;
        }
        return attribute.startsWith(HANDLER_PREFIX) ? SCRIPT : null;
    }
}
