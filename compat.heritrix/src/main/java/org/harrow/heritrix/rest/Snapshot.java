package org.harrow.heritrix.rest;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.Job;

/** The latest row of progress-statistics.log: rates over its interval, and the queues' depths at its end. */
record Snapshot(double docsPerSecond, long kibPerSecond, double congestion, long deepestQueue, long averageQueue) {
    static final Snapshot NONE = new Snapshot(0, 0, 0, 0, 0);

    private static final int LINES_SEARCHED = 100;
    private static final String DECIMAL = "(\\d{1,15}(?:\\.\\d{1,9})?)";
    private static final String WHOLE = "(\\d{1,18})";
    private static final Pattern ROW = Pattern.compile("\\s*\\S+(?: +\\d+){3} +" + DECIMAL + "\\(\\S+ +" + WHOLE
            + "\\(\\S+(?: +\\d+){4} +" + DECIMAL + " +" + WHOLE + " +" + WHOLE);

    static Optional<Snapshot> latest(Job job, Path logs) {
        return LogEnd.of(job, logs.resolve("progress-statistics.log"), LINES_SEARCHED).stream()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(row -> new Snapshot(
                        Double.parseDouble(row.group(1)),
                        Long.parseLong(row.group(2)),
                        Double.parseDouble(row.group(3)),
                        Long.parseLong(row.group(4)),
                        Long.parseLong(row.group(5))));
    }
}
