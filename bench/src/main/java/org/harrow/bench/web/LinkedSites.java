package org.harrow.bench.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Sites that link to one another as real ones do. Each page has 108 links: the same 60 of its site's menu, its children in
 * a tree, 8 to pages of other sites, and the rest to pages of its own site. Paths are three words and a number.
 */
public final class LinkedSites implements Content {
    private static final int LINKS = 108;
    private static final int MENU = 60;
    private static final int CHILDREN = 10;
    private static final int OUTWARD = 8;

    private final int pagesPerHost;
    private volatile List<String> roots = List.of();

    public LinkedSites(int pagesPerHost) {
        this.pagesPerHost = pagesPerHost;
    }

    /** The sites' ports are known only once they are served. */
    public void servedAt(List<String> frontPages) {
        roots = frontPages;
    }

    @Override
    public int pagesPerHost() {
        return pagesPerHost;
    }

    @Override
    public Optional<Resource> find(int host, String path) {
        String number = path.equals("/") ? "0" : path.substring(path.lastIndexOf('-') + 1);
        return number.matches("\\d{1,9}") && Integer.parseInt(number) < pagesPerHost
                ? Optional.of(Resource.html(render(host, Integer.parseInt(number))))
                : Optional.empty();
    }

    private byte[] render(int host, int page) {
        SplittableRandom random = random(host, page);
        StringBuilder html =
                new StringBuilder("<!doctype html><title>Page " + page + " of site " + host + "</title><p>");
        Prose.fill(html, 1_000, random);
        for (int link = 0; link < LINKS; link++) {
            int site = link < LINKS - OUTWARD ? host : random.nextInt(roots.size());
            int target = link < MENU
                    ? link
                    : link < MENU + CHILDREN ? page * CHILDREN + link - MENU + 1 : random.nextInt(pagesPerHost);
            html.append("<a href=\"")
                    .append(roots.get(site))
                    .append(path(site, target % pagesPerHost))
                    .append("\">more</a>\n");
        }
        return html.toString().getBytes(UTF_8);
    }

    private static String path(int host, int page) {
        SplittableRandom random = random(host, page);
        StringBuilder words = new StringBuilder();
        for (int word = 0; word < 3; word++) {
            random.ints(random.nextInt(5, 11), 'a', 'z' + 1).forEach(words::appendCodePoint);
            words.append(word == 0 ? '/' : '-');
        }
        return page == 0 ? "" : words.append(page).toString();
    }

    private static SplittableRandom random(int host, int page) {
        return new SplittableRandom(((long) host << 32) | page);
    }
}
