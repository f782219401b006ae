package org.harrow.bench.web;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Optional;
import java.util.SplittableRandom;

/** Pages of 2 KB, no two alike. Each links to the front page, to its children in a tree, and to five others. */
public record SmallPages(int pagesPerHost) implements Content {
    private static final int SIZE = 2_048;
    private static final int CHILDREN = 10;
    private static final int CROSS_LINKS = 5;
    private static final String FOLDER = "/articles/";
    private static final String ENDING = ".html";
    private static final String FOOT = "</p></body></html>\n";

    public static String path(int page) {
        return page == 0 ? "/" : FOLDER + page + ENDING;
    }

    /** The page above this one in the tree, which links to it. */
    public static int parent(int page) {
        return (page - 1) / CHILDREN;
    }

    @Override
    public Optional<Resource> find(int host, String path) {
        int page = number(path);
        return page < 0 || page >= pagesPerHost ? Optional.empty() : Optional.of(Resource.html(render(host, page)));
    }

    static int number(String path) {
        if (!path.startsWith(FOLDER) || !path.endsWith(ENDING)) {
            return path.equals("/") ? 0 : -1;
        }
        try {
            return Integer.parseInt(path, FOLDER.length(), path.length() - ENDING.length(), 10);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    byte[] render(int host, int page) {
        SplittableRandom random = new SplittableRandom(((long) host << 32) | page);
        StringBuilder html = new StringBuilder(SIZE + 32).append("<!doctype html><html><head><title>Article ");
        html.append(page).append(" of site ").append(host).append("</title></head><body><ul>\n");
        link(html, 0, random);
        for (int child = page * CHILDREN + 1; child <= (page + 1) * CHILDREN && child < pagesPerHost; child++) {
            link(html, child, random);
        }
        for (int i = 0; i < CROSS_LINKS; i++) {
            link(html, random.nextInt(pagesPerHost), random);
        }
        Prose.fill(html.append("</ul><p>"), SIZE, random);
        html.setLength(SIZE - FOOT.length());
        return html.append(FOOT).toString().getBytes(US_ASCII);
    }

    private static void link(StringBuilder html, int page, SplittableRandom random) {
        html.append("<li><a href=\"").append(path(page)).append("\">");
        Prose.fill(html, html.length() + 12, random);
        html.append("</a></li>\n");
    }
}
