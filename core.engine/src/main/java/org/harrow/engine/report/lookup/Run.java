package org.harrow.engine.report.lookup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file of sorted {@link Entries}, for the lines that start between two offsets of the log. It never changes. */
record Run(Path folder, long from, long to) {
    /** How much of the log the smallest run covers. */
    static final int SPAN = 4 << 20;

    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

    /** The fewest runs that cover the start of a log without a gap, in order. Others are left over from merges. */
    static List<Run> covering(Path folder, long logLength) throws IOException {
        List<Run> runs = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                files.map(file -> NAME.matcher(String.valueOf(file.getFileName())))
                        .filter(Matcher::matches)
                        .map(name -> new Run(folder, Long.parseLong(name.group(1)), Long.parseLong(name.group(2))))
                        .sorted(Comparator.comparingLong(Run::from).thenComparingLong(run -> -run.to))
                        .filter(run -> run.from == end(runs) && run.to <= logLength)
                        .forEachOrdered(runs::add);
            }
        }
        return runs;
    }

    static long end(List<Run> runs) {
        return runs.isEmpty() ? 0 : runs.getLast().to;
    }

    long length() {
        return to - from;
    }

    Path file() {
        return folder.resolve(from + "-" + to);
    }
}
