package org.harrow.bench.web;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Made-up text that compresses about as real text does: a few words are common, and most are rare. */
final class Prose {
    private static final String[] WORDS =
            IntStream.range(0, 8_192).mapToObj(Prose::word).toArray(String[]::new);

    private Prose() {}

    /** Appends words until the text is at least {@code length} long. */
    static void fill(StringBuilder text, int length, SplittableRandom random) {
        while (text.length() < length) {
            text.append(WORDS[random.nextInt(1 << random.nextInt(3, 14))]).append(' ');
        }
    }

    static String word(int rank) {
        SplittableRandom random = new SplittableRandom(rank);
        StringBuilder word = new StringBuilder();
        for (int syllables = rank < 32 ? 1 : random.nextInt(2, 5); syllables > 0; syllables--) {
            word.append("bcdfghklmnprstvw".charAt(random.nextInt(16))).append("aeiou".charAt(random.nextInt(5)));
        }
        return word.toString();
    }
}
