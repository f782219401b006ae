package org.harrow.shell.crawl;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.SettingType;
import org.jspecify.annotations.Nullable;

/** Words for a crawl's progress, with its recent rate and the time left at that rate. One thread uses it. */
final class Pace {
    /** Long enough to span the longest default gap between two requests. */
    private static final Duration WINDOW = Duration.ofSeconds(30);

    private final Deque<Progress> samples = new ArrayDeque<>();
    private final long maxPages;
    private final long maxBytes;
    private final long maxMillis;

    /** Takes the job's settings, for its limits. */
    Pace(Map<String, Object> settings) {
        maxPages = limit(settings.get("limits.max-pages"), SettingType.COUNT).orElse(0L);
        maxBytes = limit(settings.get("limits.max-bytes"), SettingType.SIZE).orElse(0L);
        maxMillis = limit(settings.get("limits.max-time"), SettingType.DURATION)
                .orElse(Duration.ZERO)
                .toMillis();
    }

    String describe(JobStatus status) {
        Progress now = status.progress();
        if (samples.isEmpty() || !samples.getLast().elapsed().equals(now.elapsed())) {
            samples.addLast(now);
        }
        while (now.elapsed().minus(samples.getFirst().elapsed()).compareTo(WINDOW) > 0) {
            samples.removeFirst();
        }
        Progress then = samples.getFirst();
        long millis = Math.max(1, now.elapsed().minus(then.elapsed()).toMillis());
        double rate = (now.done() - then.done()) * 1000.0 / millis;
        return String.format(
                Locale.ROOT,
                "%,d done, %,d queued, %,.1f/s, %s, %s, %s",
                now.done(),
                now.queued(),
                rate,
                Quantities.formatSize(now.bytes()),
                Summary.count(now.failed() + now.httpErrors(), "error"),
                outlook(status, then, millis));
    }

    private String outlook(JobStatus status, Progress then, long millis) {
        Progress now = status.progress();
        if (status.state() != JobState.RUNNING) {
            return status.state().name().toLowerCase(Locale.ROOT);
        } else if (now.loadingSeeds()) {
            return "loading seeds";
        }
        double windows = (double) (now.queued() + now.inFlight()) / (now.done() - then.done());
        windows = Math.min(windows, windowsUntil(maxPages, now.pages(), then.pages()));
        windows = Math.min(windows, windowsUntil(maxBytes, now.bytes(), then.bytes()));
        windows = Math.min(
                windows,
                windowsUntil(maxMillis, now.elapsed().toMillis(), then.elapsed().toMillis()));
        if (!Double.isFinite(windows)) {
            return now.parkedHosts() > 0 ? Summary.count(now.parkedHosts(), "host") + " parked" : "time left unknown";
        }
        return "about "
                + Quantities.formatDuration(Duration.ofSeconds(Math.max(1, Math.round(windows * millis / 1000))))
                + " left";
    }

    private static double windowsUntil(long limit, long now, long then) {
        return limit == 0 || now == then ? Double.POSITIVE_INFINITY : (double) Math.max(0, limit - now) / (now - then);
    }

    private static <T> Optional<T> limit(@Nullable Object written, SettingType<T> type) {
        return written == null ? Optional.empty() : type.optional().parse(written);
    }
}
