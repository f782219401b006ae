package org.harrow.extract.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import org.harrow.api.plugin.Hop;
import org.harrow.extract.Chars;
import org.harrow.extract.Format;
import org.harrow.extract.Guesses;
import org.harrow.extract.Links;
import org.harrow.extract.Refresh;
import org.harrow.extract.Relations;
import org.harrow.extract.css.CssScanner;
import org.harrow.extract.script.ScriptLinks;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an element of HTML or SVG links to. It looks at the element alone, never at its neighbours, which is what
 * lets the {@link Skim} leave them out.
 */
public final class ElementLinks {
    private static final String JAVASCRIPT = "javascript:";
    private static final List<String> META_NAMES = List.of("name", "property", "itemprop");

    private final Links links;
    private final Links.Base base;
    private final int nesting;
    private final Contexts contexts = new Contexts();

    public ElementLinks(Links links, Links.Base base) {
        this(links, base, 0);
    }

    /** {@code nesting} counts the srcdoc attributes that the elements are written in. */
    ElementLinks(Links links, Links.Base base, int nesting) {
        this.links = links;
        this.base = base;
        this.nesting = nesting;
    }

    public void read(Element element) throws IOException {
        if (element.attributesSize() > 0) {
            for (Attribute attribute : element.attributes()) {
                Syntax syntax = Syntax.of(attribute.getKey());
                if (syntax != null && syntax != Syntax.QUALIFIER) {
                    read(element, attribute.getKey(), syntax, attribute.getValue());
                }
            }
        }
        if (element.nameIs("style")) {
            css(code(element), "style/text()");
        } else if (element.nameIs("script")) {
            script(element);
        }
    }

    private void read(Element element, String name, Syntax syntax, String value) throws IOException {
        String context = contexts.of(element.normalName(), name);
        switch (syntax) {
            case URL -> url(element, name, value, context);
            case URL_LIST -> archives(element, value, context);
            case SRCSET -> Srcset.forEachUrl(value, url -> add(url, Hop.EMBED, context));
            case LAZY_URL -> lazyUrl(element, value.trim(), context);
            case GUESS -> guess(value, context);
            case CSS -> css(value, context);
            case SCRIPT -> scripts(context).readScript(Chars.of(value));
            case HTML -> {
                if (element.nameIs("iframe")) {
                    PageReader.readNested(value, links, base, nesting + 1);
                }
            }
            case CONTENT -> {
                if (element.nameIs("meta")) {
                    meta(element, value, context);
                }
            }
            case VALUE -> {
                if (element.nameIs("option")) {
                    guess(value, context);
                } else if (UrlAttributes.isUrlParameter(element) && looksLikePath(value)) {
                    add(value, Hop.EMBED, context);
                }
            }
            case QUALIFIER, PRIVATE -> {}
        }
    }

    private void url(Element element, String name, String value, String context) throws IOException {
        if (element.nameIs("link") && name.equals("href")) {
            if (!isTemplate(value)) {
                Relations.add(links, base, value, element.attr("rel"), context);
            }
            return;
        }
        Hop hop = UrlAttributes.hop(element, name);
        if (hop == Hop.LINK && Links.hasScheme(value.trim(), JAVASCRIPT)) {
            scripts(context).readScript(Chars.of(percentDecoded(value)));
        } else if (name.equals("code") && hop != null && !value.isBlank()) {
            String file = value.endsWith(".class") ? value : value.replace('.', '/') + ".class";
            links.add(codebase(element), file, hop, context);
        } else {
            add(value, hop, context);
        }
    }

    private void archives(Element element, String value, String context) {
        if (element.nameIs("applet") || element.nameIs("object")) {
            Links.Base codebase = codebase(element);
            for (var names = new StringTokenizer(value, ", \t\n\f\r"); names.hasMoreTokens(); ) {
                links.add(codebase, names.nextToken(), Hop.EMBED, context);
            }
        }
    }

    private Links.Base codebase(Element element) {
        String folder = element.attr("codebase").trim();
        return folder.isEmpty() ? base : base.movedTo(folder.endsWith("/") ? folder : folder + "/");
    }

    private void lazyUrl(Element element, String value, String context) throws IOException {
        if (value.contains("url(")) {
            css(value, context);
        } else if (Guesses.isPlausible(value)
                || (value.startsWith("/") && value.indexOf(' ') < 0)
                || (UrlAttributes.isMedia(element) && looksLikePath(value) && value.indexOf('"') < 0)) {
            add(value, Hop.EMBED, context);
        }
    }

    private void meta(Element meta, String content, String context) {
        if (meta.attr("http-equiv").trim().equalsIgnoreCase("refresh")) {
            Refresh.target(content).ifPresent(target -> {
                if (nesting == 0) {
                    links.addRedirect(base, target, context);
                } else {
                    add(target, Hop.EMBED, context);
                }
            });
        } else if (looksLikePath(content)) {
            for (String name : META_NAMES) {
                add(content, UrlAttributes.hopOfMeta(meta.attr(name)), context);
            }
        }
    }

    private void script(Element script) throws IOException {
        String type = script.attr("type").trim().toLowerCase(Locale.ROOT);
        ScriptLinks scripts = scripts("script/text()");
        if (type.equals("importmap")) {
            scripts.readImportMap(Chars.of(code(script)));
        } else if (type.isEmpty() || type.equals("module") || Format.isScriptType(type) || type.endsWith("json")) {
            scripts.readScript(Chars.of(code(script)));
        }
    }

    private ScriptLinks scripts(String context) {
        return new ScriptLinks(links, base, base, context);
    }

    private void css(String css, String context) throws IOException {
        CssScanner.scan(Chars.of(css), url -> add(url, Hop.EMBED, context));
    }

    private void guess(String value, String context) {
        if (Guesses.isPlausible(value)) {
            links.add(base, value, Hop.GUESS, context);
        }
    }

    private void add(String reference, @Nullable Hop hop, String context) {
        if (hop != null && !isTemplate(reference)) {
            links.add(base, reference, hop, context);
        }
    }

    /** Whether a script has yet to fill in a part of the URL that is sent to the server. */
    private static boolean isTemplate(String reference) {
        for (int i = 0; i + 1 < reference.length() && reference.charAt(i) != '#'; i++) {
            char c = reference.charAt(i);
            char next = reference.charAt(i + 1);
            if ((next == '{' && (c == '{' || c == '$')) || (next == '%' && (c == '<' || c == '{'))) {
                return true;
            }
        }
        return false;
    }

    private static boolean looksLikePath(String value) {
        return value.indexOf('.') >= 0 || value.indexOf('/') >= 0;
    }

    private static String percentDecoded(String url) {
        try {
            return URLDecoder.decode(url.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException _) {
            return url;
        }
    }

    /** The content of a style or script element, which is data in HTML and text in SVG. */
    private static String code(Element element) {
        if (element.childNodeSize() == 1 && element.childNode(0) instanceof DataNode data) {
            return data.getWholeData();
        }
        var code = new StringBuilder();
        for (Node child : element.childNodes()) {
            if (child instanceof DataNode || child instanceof TextNode) {
                code.append(child.nodeValue());
            }
        }
        return code.toString();
    }
}
