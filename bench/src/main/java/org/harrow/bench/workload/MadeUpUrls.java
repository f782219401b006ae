package org.harrow.bench.workload;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/**
 * Distinct URLs of 67 characters under {@code .invalid}, which no resolver knows. Neither hosts nor paths come in any
 * order, so the frontier cannot append, and neighbours share no more than those of a real site do.
 */
record MadeUpUrls(int hosts) {
    private static final String[] SECTIONS = {"news", "blog", "shop", "docs", "wiki", "data", "help", "jobs"};

    /** Any {@code hosts} numbers in a row have each host once. */
    String url(long number) {
        SplittableRandom random = new SplittableRandom(number);
        String start =
                front(number) + SECTIONS[random.nextInt(SECTIONS.length)] + "/" + random.nextInt(1995, 2025) + "/";
        return start + HexFormat.of().toHexDigits(random.nextLong()) + "-" + random.nextInt(10, 100) + ".html";
    }

    /** The front page of that URL's host. */
    String front(long number) {
        // An odd factor maps ints one to one.
        return "http://www." + HexFormat.of().toHexDigits((int) (number % hosts) * 0x9e3779b1) + "-site.invalid/";
    }

    static Path write(Path file, long from, long to, LongFunction<String> line) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long number = from; number < to; number++) {
                out.append(line.apply(number)).append('\n');
            }
        }
        return file;
    }
}
