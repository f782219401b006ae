package org.harrow.api.control;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.plugin.Stage;
import org.harrow.api.settings.Regex;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What an operator can see and change in a launched job. Changes are durable when the call returns, and kept over a
 * restart. Any thread may call it; refusals are {@link RefusedException}s.
 */
@ProviderType
public interface Crawl {
    /** For adding seeds and URIs. */
    SeedSink seeds();

    /** Waits until all that {@link #seeds()} was given is durable. */
    void commit();

    /** The rules and the three chains, each in order, then canonicalizers and seed modules. */
    List<Step> steps();

    /** The services that do not run in this job, by name, each with the reason; not Harrow's optional rules. */
    SortedMap<String, String> inactiveServices();

    void setEnabled(String service, boolean enabled);

    /** Changes a setting; {@code value} is written as in job.yaml. */
    void set(String key, String value);

    /** Adds a pattern to {@code scope.exclude} and drops the queued URLs that it finds; a preview changes nothing. */
    Dropped exclude(Regex pattern, boolean preview);

    /** Takes a seed out, with its scope and the queued URLs discovered from it. */
    Dropped withdrawSeed(WebUrl seed);

    /** Withdraws every seed of a source. */
    Dropped withdrawSource(String source);

    /** Holds or releases the queue of the URL's host. */
    void setHostPaused(WebUrl host, boolean paused);

    /** Up to {@code limit} queues that are not empty. */
    List<Queue> queues(int limit);

    QueueCounts queueCounts();

    /** How many URIs ended with each status, as of the last commit. */
    SortedMap<Integer, Long> statusCounts();

    /** The header of {@code reports/quality.csv} and some of its rows as of now, without the comparison of launches. */
    List<String> qualityReview(long skip, int limit);

    /** Writes the reports as of now, and returns their folder. */
    Path writeReports();

    /** Runs the extractors on a capture that was stored earlier, and queues what they newly find. */
    void reextract(Candidate candidate, Capture capture);

    /** The seed of this launch with that URL. */
    Optional<Seed> seed(WebUrl url);

    /** A service at work in the job, with how often it ran and failed, and the time that it took. */
    record Step(
            String name,
            Stage stage,
            String bundle,
            String version,
            boolean required,
            long count,
            long failures,
            Duration time) {}

    /** One host's queue, and in words what it waits for. */
    record Queue(String host, long size, long done, String waitsFor) {}

    /**
     * How many queues are in each condition.
     *
     * @param snoozed waiting out a short gap
     * @param limited waiting for room under the page limit
     * @param inactive waiting on disk, for their time or their turn
     * @param held waiting for the operator: paused, over their budget or given up
     */
    record QueueCounts(long busy, long ready, long snoozed, long limited, long inactive, long held, long empty) {
        public static final QueueCounts NONE = new QueueCounts(0, 0, 0, 0, 0, 0, 0);

        public long total() {
            return busy + ready + snoozed + limited + inactive + held + empty;
        }
    }

    /** How many queued URLs a change drops, and the first few. */
    record Dropped(long count, List<WebUrl> examples) {}
}
