package org.harrow.console.data;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;

/**
 * How fast each crawl has gone. The progress log has a row only every so many seconds, so running crawls are sampled, ever
 * more thinly as they go on; the log serves for those that ran before this process did. Any thread may call it.
 */
public final class Rates implements JobListener {
    private static final int MAX_SAMPLES = 240;
    private static final int MAX_LAUNCHES = 200;
    private static final Pattern LOGGED = Pattern.compile(" *(\\S+Z) +\\d+ +\\d+ +\\d+ +([\\d.]+)\\(\\S+ +(\\d+)\\(.*");

    private record Sample(Instant time, Progress progress) {}

    private static final class Series {
        final List<Sample> samples = new ArrayList<>();
        long spacingMillis = 900;

        void add(Sample sample) {
            if (samples.isEmpty()
                    || !samples.getLast().time.plusMillis(spacingMillis).isAfter(sample.time)) {
                samples.add(sample);
            }
            if (samples.size() > MAX_SAMPLES) {
                for (int i = 1; i < samples.size(); i++) {
                    samples.remove(i);
                }
                spacingMillis *= 2;
            }
        }
    }

    private final Set<Job> launched = ConcurrentHashMap.newKeySet();
    private final SequencedMap<Path, Series> byLaunch = new LinkedHashMap<>();

    @Override
    public void onEvent(JobEvent event) {
        if (event instanceof JobEvent.StateChanged change && change.state() == JobState.RUNNING) {
            launched.add(change.job());
            sample(change.job());
        }
    }

    /** To be called about once a second. */
    public void sample() {
        launched.forEach(this::sample);
    }

    public Map<String, Object> of(LaunchView launch) throws IOException {
        List<Sample> samples =
                launch.job().status().launchDirectory().map(this::samples).orElse(List.of());
        if (samples.isEmpty()) {
            return Data.of(
                    "rates",
                    LogTail.read(
                                    launch.file("logs/progress-statistics.log"),
                                    Long.MAX_VALUE,
                                    3 * MAX_SAMPLES,
                                    Rates::logged)
                            .found()
                            .reversed());
        }
        List<Map<String, Object>> points = new ArrayList<>();
        for (int i = 1; i < samples.size(); i++) {
            Sample from = samples.get(i - 1);
            Sample to = samples.get(i);
            double seconds = Duration.between(from.time, to.time).toMillis() / 1000.0;
            points.add(point(
                    to.time,
                    (to.progress.fetched() - from.progress.fetched()) / seconds,
                    (to.progress.bytes() - from.progress.bytes()) / seconds));
        }
        return Data.of("rates", points);
    }

    private void sample(Job job) {
        JobStatus status = job.status();
        if (status.state().isAtRest()) {
            launched.remove(job);
        }
        if (status.state() != JobState.PREPARING) {
            status.launchDirectory().ifPresent(launch -> add(launch, new Sample(Instant.now(), status.progress())));
        }
    }

    private synchronized void add(Path launch, Sample sample) {
        Series series = byLaunch.getOrDefault(launch, new Series());
        series.add(sample);
        byLaunch.putLast(launch, series);
        if (byLaunch.size() > MAX_LAUNCHES) {
            byLaunch.pollFirstEntry();
        }
    }

    private synchronized List<Sample> samples(Path launch) {
        return List.copyOf(byLaunch.getOrDefault(launch, new Series()).samples);
    }

    private static Optional<Map<String, Object>> logged(String line) {
        return Optional.of(LOGGED.matcher(line))
                .filter(Matcher::matches)
                .map(row -> point(
                        Instant.parse(row.group(1)),
                        Double.parseDouble(row.group(2)),
                        1024 * Double.parseDouble(row.group(3))));
    }

    /** Totals go back after a recovery. */
    private static Map<String, Object> point(Instant time, double urls, double bytes) {
        return Data.of(
                "time",
                Instant.ofEpochMilli(time.toEpochMilli()).toString(),
                "urls-per-second",
                Math.max(0, Math.round(urls * 100) / 100.0),
                "bytes-per-second",
                Math.max(0, Math.round(bytes)));
    }
}
