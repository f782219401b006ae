package org.harrow.extract.script;

import java.io.IOException;
import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.url.WebUrl;
import org.harrow.extract.Chars;
import org.harrow.extract.Guesses;
import org.harrow.extract.Links;
import org.harrow.extract.script.ScriptScanner.Use;

/** What the string literals of one script or JSON text lead to. */
public final class ScriptLinks {
    private static final List<String> BEFORE_URL_IN_MARKUP = List.of("src=", "href=", "url(");

    private final Links links;
    private final Links.Base script;
    private final Links.Base page;
    private final String context;
    private String key = "";

    /**
     * @param script what imports are relative to
     * @param page what other strings are relative to: the page that runs the script
     */
    public ScriptLinks(Links links, Links.Base script, Links.Base page, String context) {
        this.links = links;
        this.script = script;
        this.page = page;
        this.context = context;
    }

    /** For the visit's own body, which the page that embeds it or guessed at it will use. */
    static ScriptLinks ofFile(Links links, String context) {
        Candidate file = links.visit().candidate();
        boolean isLoaded = file.hops().endsWith(Hop.EMBED) || file.hops().endsWith(Hop.GUESS);
        WebUrl page = isLoaded ? file.via().orElse(file.url()) : file.url();
        return new ScriptLinks(links, new Links.Base(file.url()), new Links.Base(page), context);
    }

    /** Imports are embeds, and other strings guesses. It serves for the JSON in a page too. */
    public void readScript(Chars text) throws IOException {
        ScriptScanner.scan(text, (literal, use) -> {
            switch (use) {
                case MODULE -> module(literal);
                case SIBLING -> links.add(script, literal, Hop.EMBED, context);
                case VALUE -> guess(page, literal);
                case FRAGMENT -> guessInMarkup(literal);
                case KEY -> {}
            }
        });
    }

    /** The modules that an import map names. An address that ends in a slash is only a prefix. */
    public void readImportMap(Chars json) throws IOException {
        ScriptScanner.scan(json, (literal, use) -> {
            if (use == Use.VALUE && !literal.endsWith("/")) {
                module(literal);
            }
        });
    }

    /** Values are guesses, relative to the file, except that a web app manifest's icons are embeds. */
    void readJson(Chars json, boolean isManifest) throws IOException {
        ScriptScanner.scan(json, (literal, use) -> {
            if (use == Use.KEY) {
                key = literal;
            } else if (isManifest && key.equals("src")) {
                links.add(script, literal, Hop.EMBED, context);
            } else {
                guess(script, literal);
            }
        });
    }

    /** A bare specifier, such as {@code lodash}, is no URL. */
    private void module(String specifier) {
        if (specifier.startsWith("/")
                || specifier.startsWith("./")
                || specifier.startsWith("../")
                || Links.hasScheme(specifier, "https:")
                || Links.hasScheme(specifier, "http:")) {
            links.add(new Links.Base(script.url()), specifier, Hop.EMBED, context);
        }
    }

    private void guess(Links.Base base, String literal) {
        if (Guesses.isPlausible(literal)) {
            links.add(base, literal, Hop.GUESS, context);
        } else {
            guessInMarkup(literal);
        }
    }

    /** Scripts write HTML and CSS, as in {@code '<img src="logo.png">'}. */
    private void guessInMarkup(String literal) {
        for (String before : BEFORE_URL_IN_MARKUP) {
            int at = literal.indexOf(before);
            while (at >= 0 && at + before.length() < literal.length()) {
                int start = at + before.length();
                char first = literal.charAt(start);
                boolean quoted = first == '"' || first == '\'';
                if (quoted || before.endsWith("(")) {
                    start += quoted ? 1 : 0;
                    int end = literal.indexOf(quoted ? first : ')', start);
                    if (end < 0) {
                        break;
                    }
                    String url = literal.substring(start, end).replace("&amp;", "&");
                    if (Guesses.isPlausible(url)) {
                        links.add(page, url, Hop.GUESS, context);
                    }
                    start = end;
                }
                at = literal.indexOf(before, start);
            }
        }
    }
}
