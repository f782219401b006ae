package org.harrow.extract.html;

import java.util.List;
import java.util.Random;

/** Seeded pages of misnested and broken markup, in which nearly every URL is different. */
final class TagSoup {
    private static final List<String> COMMON_TAGS = words("a A a img p div span b li link meta br option my-tag input"
            + " script style title textarea iframe form noscript svg use table tr video object param");
    private static final List<String> RARE_TAGS = words("base template math mi desc foreignObject annotation-xml image"
            + " frameset frame plaintext xmp noembed noframes html head body td col colgroup caption select button"
            + " font applet nobr area q scripts titled");
    private static final List<String> ATTRIBUTES = words("href href HREF src src srcset style data-src data-x-srcset"
            + " data-id data-href onclick on class rel name type content http-equiv value action method background"
            + " xlink:href srcdoc fill data cite archive codebase hre hreff =href src\"");
    private static final List<String> VALUES = List.of(
            "/@.png",
            "@.html#a",
            "same.html#@",
            "#@",
            "",
            "@ #b",
            "@&#35;c#d",
            "@.png 1x, x@.png",
            "a:url(@)",
            "a:u\\72 l&#40;@)",
            "color:red",
            "f('@.gif')",
            "f(`@.gif`)",
            "javascript:f('#','@.gif')",
            "0;url=@",
            "<img src=@>",
            "a>b",
            "é@",
            "stylesheet",
            "refresh",
            "robots",
            "nofollow",
            "post",
            "image",
            "movie",
            "text/html");
    private static final List<String> SCRAPS = List.of(
            "text",
            " ",
            "\n",
            "<",
            ">",
            "</",
            "</>",
            "<!--",
            "-->",
            "--!>",
            "<!-->",
            "<!--->",
            "-",
            "!",
            "<!DOCTYPE html>",
            "<?pi ",
            "<!",
            "'",
            "\"",
            "&",
            "&quot;",
            "\0",
            "url(@)",
            "@import '@';",
            "f('@.js')",
            "<1>",
            "]]>");

    private final Random random;
    private final StringBuilder page = new StringBuilder();
    private int urls;

    private TagSoup(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    static String page(long seed) {
        var soup = new TagSoup(seed);
        for (int i = soup.random.nextInt(40); i >= 0; i--) {
            soup.addToken();
        }
        return soup.page.toString();
    }

    private void addToken() {
        String tag = pick(random.nextInt(5) == 0 ? RARE_TAGS : COMMON_TAGS);
        switch (random.nextInt(10)) {
            case 0, 1 -> page.append(random.nextInt(60) == 0 ? "<![CDATA[" : numbered(pick(SCRAPS)));
            case 2, 3 -> addTag("/" + tag, random.nextInt(8) / 7);
            default -> {
                addTag(tag, random.nextInt(4));
                if (random.nextInt(words("script style title textarea iframe").contains(tag) ? 12 : 2) != 0) {
                    for (int i = random.nextInt(4); i > 0; i--) {
                        addContent();
                    }
                    addTag("/" + tag, 0);
                }
            }
        }
    }

    private void addContent() {
        if (random.nextInt(3) == 0) {
            addToken();
        } else {
            page.append(numbered(pick(SCRAPS)));
        }
    }

    private void addTag(String name, int attributes) {
        page.append('<').append(name);
        for (int i = 0; i < attributes; i++) {
            String quote = pick(List.of("\"", "\"", "\"", "'", ""));
            page.append(pick(List.of(" ", " ", " ", " ", "\n", "/", "\f", ""))).append(pick(ATTRIBUTES));
            if (random.nextInt(12) > 0) {
                page.append(random.nextInt(8) == 0 ? " = " : "=")
                        .append(quote)
                        .append(numbered(pick(VALUES)))
                        .append(quote);
            }
        }
        page.append(random.nextInt(20) == 0 ? pick(List.of("/>", " />", "/ >", "")) : ">");
    }

    private String numbered(String text) {
        return text.replace("@", "u" + urls++).replaceFirst("^u\\d+import", "@import");
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
