package org.harrow.engine.frontier;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;

/** How long a host is left alone after a request. */
final class Politeness {
    private static final long MIN_SLOWDOWN = 1000;
    private static final long MAX_SLOWDOWN = 30_000;

    private Politeness() {}

    /** In milliseconds. */
    static long gap(Visit visit, HostHealth health) {
        boolean requested = visit.url().isHttp()
                && (visit.capture().isPresent()
                        || visit.status() == Status.CONNECTION_LOST
                        || visit.status() == Status.TIMEOUT);
        if (!requested) {
            return 0;
        }
        Settings settings = visit.settings();
        long took = visit.capture()
                .map(capture -> capture.wire().duration().toMillis())
                .orElse(0L);
        long gap = Math.min(
                (long) (took * settings.get(FrontierSettings.DELAY_FACTOR)),
                settings.get(FrontierSettings.MAX_DELAY).toMillis());
        gap = Math.max(gap, settings.get(FrontierSettings.MIN_DELAY).toMillis());
        gap = Math.max(gap, visit.hostDelay().toMillis());
        gap = Math.max(
                gap,
                Math.min(
                        retryAfter(visit),
                        settings.get(FrontierSettings.MAX_RETRY_AFTER).toMillis()));
        gap = Math.max(gap, health.slowdown);
        // The clock counts whole milliseconds.
        return gap == 0 ? 0 : gap + 1;
    }

    static boolean asksToSlowDown(int status) {
        return status == 429 || status == 503;
    }

    static void slowDown(HostHealth health) {
        health.slowdown = Math.clamp(2 * health.slowdown, MIN_SLOWDOWN, MAX_SLOWDOWN);
    }

    static void speedUp(HostHealth health) {
        health.slowdown = health.slowdown < 50 ? 0 : health.slowdown * 3 / 4;
    }

    /** A date counts against the server's own clock where it gives that. */
    private static long retryAfter(Visit visit) {
        Headers headers = visit.capture()
                .filter(capture -> capture.status() >= 300)
                .map(Capture::headers)
                .orElse(Headers.NONE);
        String value = headers.first("Retry-After").orElse("").strip();
        if (value.isEmpty()) {
            return 0;
        } else if (value.matches("\\d+(\\.\\d+)?")) {
            return (long) (Double.parseDouble(value) * 1000);
        }
        Instant now = headers.first("Date").flatMap(Politeness::date).orElseGet(Instant::now);
        return date(value).map(until -> Duration.between(now, until).toMillis()).orElse(0L);
    }

    private static Optional<Instant> date(String text) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text.strip(), Instant::from));
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }
}
