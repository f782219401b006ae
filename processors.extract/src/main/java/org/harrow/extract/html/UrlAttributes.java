package org.harrow.extract.html;

import java.util.Locale;
import java.util.Set;
import org.harrow.api.plugin.Hop;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What a browser does with the URL in an attribute: loads it with the page, offers it as a link, or nothing. */
final class UrlAttributes {
    private static final Set<String> MEDIA = Set.of(
            "img", "image", "script", "iframe", "frame", "embed", "video", "audio", "source", "track", "bgsound");
    private static final Set<String> SVG_LOADERS = Set.of(
            "use",
            "img",
            "image",
            "feimage",
            "script",
            "pattern",
            "lineargradient",
            "radialgradient",
            "filter",
            "textpath",
            "mpath",
            "cursor",
            "font-face-uri");
    private static final Set<String> WITH_BACKGROUND =
            Set.of("body", "table", "thead", "tbody", "tfoot", "tr", "td", "th");
    private static final Set<String> QUOTING = Set.of("blockquote", "q", "ins", "del");
    private static final Set<String> META_EMBEDS = Set.of(
            "og:image",
            "og:image:url",
            "og:image:secure_url",
            "og:video",
            "og:video:url",
            "og:video:secure_url",
            "og:audio",
            "og:audio:url",
            "og:audio:secure_url",
            "twitter:image",
            "twitter:image:src",
            "twitter:player:stream",
            "msapplication-tileimage",
            "thumbnail",
            "thumbnailurl",
            "image",
            "logo",
            "contenturl");
    private static final Set<String> META_LINKS = Set.of(
            "og:url", "twitter:player", "citation_pdf_url", "citation_fulltext_html_url", "citation_abstract_html_url");
    private static final Set<String> URL_PARAMETERS = Set.of("movie", "src", "url", "filename", "source");

    private UrlAttributes() {}

    /** For an attribute of {@link Syntax#URL}, except a link element's href, whose relations decide. */
    static @Nullable Hop hop(Element element, String attribute) {
        String tag = element.normalName();
        return switch (attribute) {
            case "href", "xlink:href" ->
                tag.equals("a") || tag.equals("area")
                        ? Hop.LINK
                        : SVG_LOADERS.contains(tag) ? Hop.EMBED : when(isCustom(tag), Hop.LINK);
            case "src" ->
                when(
                        isMedia(element)
                                || isCustom(tag)
                                || (tag.equals("input") && element.attr("type").equalsIgnoreCase("image")),
                        Hop.EMBED);
            case "poster", "lowsrc", "dynsrc" -> when(isMedia(element) || isCustom(tag), Hop.EMBED);
            case "data" -> when(tag.equals("object"), Hop.EMBED);
            case "code" -> when(tag.equals("applet"), Hop.EMBED);
            case "background" -> when(WITH_BACKGROUND.contains(tag), Hop.EMBED);
            case "manifest" -> when(tag.equals("html"), Hop.EMBED);
            case "longdesc" -> when(isMedia(element), Hop.LINK);
            case "cite" -> when(QUOTING.contains(tag), Hop.LINK);
            // What is posted to may change things, and is not there to be read.
            case "action" -> when(tag.equals("form") && isGet(element.attr("method")), Hop.LINK);
            case "formaction" -> when(element.attr("formmethod").equalsIgnoreCase("get"), Hop.LINK);
            default -> null;
        };
    }

    /** For the content of a meta tag with this name, property or itemprop. */
    static @Nullable Hop hopOfMeta(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        return META_EMBEDS.contains(key) ? Hop.EMBED : when(META_LINKS.contains(key), Hop.LINK);
    }

    /** Whether the element is a parameter by which a browser plug-in was told what to play. */
    static boolean isUrlParameter(Element element) {
        return element.nameIs("param")
                && URL_PARAMETERS.contains(element.attr("name").toLowerCase(Locale.ROOT));
    }

    static boolean isMedia(Element element) {
        return MEDIA.contains(element.normalName());
    }

    private static boolean isGet(String method) {
        return method.isEmpty() || method.equalsIgnoreCase("get");
    }

    /** Such as {@code amp-img}, which borrows the attributes of the element that it stands for. */
    private static boolean isCustom(String tag) {
        return tag.indexOf('-') > 0;
    }

    private static @Nullable Hop when(boolean condition, Hop hop) {
        return condition ? hop : null;
    }
}
