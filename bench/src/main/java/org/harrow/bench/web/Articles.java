package org.harrow.bench.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pages whose text is distributed as real text is: words by Zipf's law, lengths log-normal, and a menu that all pages of
 * a site share. One site in ten is written in Han characters and kana, without spaces.
 */
public record Articles(int pagesPerHost) implements Content {
    private static final String[] WORDS =
            IntStream.range(0, 200_000).mapToObj(Prose::word).toArray(String[]::new);
    private static final int CHARACTERS = 4_000;
    private static final int MEDIAN_WORDS = 400;
    private static final int CHILDREN = 10;
    private static final int MENU = 12;

    /** The words of a page's article, or its characters. */
    public static List<String> words(int host, int page) {
        SplittableRandom random = new SplittableRandom(((long) host << 32) | page);
        int length = (int) Math.clamp(MEDIAN_WORDS * Math.exp(0.7 * random.nextGaussian()), 40, 20_000);
        return Stream.generate(
                        () -> isUnspaced(host) ? character(zipf(CHARACTERS, random)) : word(zipf(WORDS.length, random)))
                .limit(length)
                .toList();
    }

    public static boolean isUnspaced(int host) {
        return host % 10 == 1;
    }

    /** The commonest has rank 0. */
    public static String word(int rank) {
        return WORDS[rank];
    }

    /** Of the commonest, every other one is hiragana. */
    public static String character(int rank) {
        return Character.toString(rank < 160 && rank % 2 == 1 ? 'ぁ' + rank / 2 : '一' + 5 * rank);
    }

    @Override
    public Optional<Resource> find(int host, String path) {
        int page = SmallPages.number(path);
        return page < 0 || page >= pagesPerHost ? Optional.empty() : Optional.of(Resource.html(render(host, page)));
    }

    private static int zipf(int size, SplittableRandom random) {
        return (int) Math.pow(size, random.nextDouble()) - 1;
    }

    private byte[] render(int host, int page) {
        List<String> words = words(host, page);
        String space = isUnspaced(host) ? "" : " ";
        StringBuilder html = new StringBuilder("<!doctype html><html><head><title>");
        html.append(String.join(space, words.subList(0, 6))).append("</title></head><body><nav><ul>\n");
        IntStream.concat(IntStream.range(0, MENU), IntStream.rangeClosed(page * CHILDREN + 1, (page + 1) * CHILDREN))
                .filter(target -> target < pagesPerHost)
                .forEach(target -> html.append("<li class=\"item\"><a href=\"" + SmallPages.path(target) + "\">"
                        + word(host + target) + "</a></li>\n"));
        html.append("</ul></nav><main>");
        for (int start = 0; start < words.size(); start += 60) {
            html.append("<p>")
                    .append(String.join(space, words.subList(start, Math.min(start + 60, words.size()))))
                    .append(".</p>\n");
        }
        return html.append("</main></body></html>\n").toString().getBytes(UTF_8);
    }
}
