package org.harrow.engine.report;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.harrow.api.control.Printable;

/** What needs the operator's attention: alerts.log, runtime-errors.log and the console. Any thread may call it. */
public final class Alerts {
    /** A broad crawl can park thousands of hosts; the log has them all. */
    private static final int SHOWN_PER_MINUTE = 30;

    private static final int MAX_TRACES = 1000;

    private final PlainLog log;
    private final PlainLog errors;
    private final Consumer<String> shown;
    private final Tally tally;
    private long minute;
    private int inThisMinute;
    private int traces;

    public Alerts(Path logs, Tally tally, Consumer<String> shown) {
        this.log = new PlainLog(logs.resolve("alerts.log"));
        this.errors = new PlainLog(logs.resolve("runtime-errors.log"));
        this.tally = tally;
        this.shown = shown;
    }

    public synchronized void raise(String message) {
        String line = Printable.line(message);
        Instant now = Instant.now();
        log.append(Timestamps.JAVA_LOGGING.format(now) + " harrow\nWARNING: " + line);
        tally.add(Tally.Total.ALERTS, 1);
        inThisMinute = minute == now.getEpochSecond() / 60 ? inThisMinute + 1 : 1;
        minute = now.getEpochSecond() / 60;
        if (inThisMinute <= SHOWN_PER_MINUTE) {
            shown.accept(line);
        } else if (inThisMinute == SHOWN_PER_MINUTE + 1) {
            shown.accept("more alerts are in " + log.file());
        }
    }

    public synchronized void logFailure(String message, Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String lines = trace.toString()
                .lines()
                .limit(++traces <= MAX_TRACES ? 60 : 1)
                .map(line -> "\n    " + Printable.line(line.strip()))
                .collect(Collectors.joining());
        errors.append(Timestamps.MILLIS.format(Instant.now()) + " " + Printable.line(message) + lines);
    }
}
