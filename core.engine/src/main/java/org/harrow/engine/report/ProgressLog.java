package org.harrow.engine.report;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.Progress;

/** progress-statistics.log, in Heritrix's columns. */
public final class ProgressLog {
    private static final String LAYOUT = "%20s %11s %11s %12s %16s %10s %13s %13s %12s %13s %12s %11s %11s";

    private final PlainLog log;
    private Progress previous;

    public ProgressLog(Path logs, Progress start) {
        this.log = new PlainLog(logs.resolve("progress-statistics.log"));
        this.previous = start;
        log.append(LAYOUT.formatted(
                "timestamp",
                "discovered",
                "queued",
                "downloaded",
                "doc/s(avg)",
                "KB/s(avg)",
                "dl-failures",
                "busy-thread",
                "mem-use-KB",
                "heap-size-KB",
                "congestion",
                "max-depth",
                "avg-depth"));
    }

    /** Such as {@code CRAWL RUNNING - Running}. */
    public void event(String what, String status) {
        log.append(Timestamps.SECONDS.format(Instant.now()) + " CRAWL " + what + " - " + status);
    }

    /** Adds a row; depths are those of the given queues. */
    public synchronized void row(Progress now, List<Crawl.Queue> queues) {
        double interval = Math.max(now.elapsed().minus(previous.elapsed()).toMillis(), 1) / 1000.0;
        double total = Math.max(now.elapsed().toMillis(), 1) / 1000.0;
        long heap = Runtime.getRuntime().totalMemory();
        log.append(LAYOUT.formatted(
                Timestamps.SECONDS.format(Instant.now()),
                now.done() + now.queued(),
                now.queued(),
                now.fetched(),
                decimal((now.fetched() - previous.fetched()) / interval) + "(" + decimal(now.fetched() / total) + ")",
                Math.round((now.bytes() - previous.bytes()) / interval / 1024) + "("
                        + Math.round(now.bytes() / total / 1024) + ")",
                now.failed(),
                now.inFlight(),
                (heap - Runtime.getRuntime().freeMemory()) / 1024,
                heap / 1024,
                decimal(Math.max(1, queues.size()) / (double) Math.max(1, now.inFlight())),
                queues.stream().mapToLong(Crawl.Queue::size).max().orElse(0),
                Math.round(
                        queues.stream().mapToLong(Crawl.Queue::size).average().orElse(0))));
        previous = now;
    }

    static String decimal(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
