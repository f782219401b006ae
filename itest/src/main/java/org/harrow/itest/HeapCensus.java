package org.harrow.itest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is alive in a running Harrow after a full collection, by the JDK's jcmd. */
public record HeapCensus(long bundleClassLoaders, long bytes) {
    private static final Pattern LOADERS = Pattern.compile("(\\d+) +\\d+ +\\S+\\$BundleClassLoader\\s");
    private static final Pattern TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

    /** The collector fills the gaps that it leaves with these, which the total counts. They come to megabytes. */
    private static final Pattern FILLER = Pattern.compile("(\\d+) +\\S*jdk\\.internal\\.vm\\.Filler");

    public static HeapCensus of(HarrowProcess harrow, Path scratch) throws IOException {
        String histogram = HarrowProcess.in(scratch)
                .script(Path.of(System.getProperty("java.home"), "bin", "jcmd"))
                .run(harrow.pid(), "GC.class_histogram")
                .expectExit(0)
                .out();
        long gaps = FILLER.matcher(histogram)
                .results()
                .mapToLong(line -> Long.parseLong(line.group(1)))
                .sum();
        return new HeapCensus(number(LOADERS, histogram), number(TOTAL, histogram) - gaps);
    }

    private static long number(Pattern pattern, String histogram) {
        Matcher matcher = pattern.matcher(histogram);
        if (!matcher.find()) {
            throw new AssertionError("No " + pattern + " in:\n" + histogram);
        }
        return Long.parseLong(matcher.group(1));
    }
}
