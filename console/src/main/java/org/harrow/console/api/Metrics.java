package org.harrow.console.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;

/** The jobs' totals in Prometheus's text format. {@code job} is a label of Prometheus's own, so ours is {@code crawl}. */
final class Metrics {
    static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private record Metric(String name, String help, ToLongFunction<Progress> value) {}

    private static final List<Metric> OF_A_JOB = List.of(
            new Metric("urls_fetched_total", "URLs that got a response.", Progress::fetched),
            new Metric("urls_http_errors_total", "Responses with a status of 400 or more.", Progress::httpErrors),
            new Metric("urls_failed_total", "URLs that got no response.", Progress::failed),
            new Metric("urls_skipped_total", "URLs that robots.txt, a trap or a rule kept out.", Progress::disregarded),
            new Metric("pages_total", "Captured pages.", Progress::pages),
            new Metric("payload_bytes_total", "Bytes captured.", Progress::bytes),
            new Metric("duplicate_bytes_total", "Bytes that revisit records saved.", Progress::duplicateBytes),
            new Metric("alerts_total", "Alerts raised.", Progress::alerts),
            new Metric(
                    "crawl_seconds_total",
                    "Time spent crawling.",
                    progress -> progress.elapsed().toSeconds()),
            new Metric("urls_queued", "URLs that wait in the queues.", Progress::queued),
            new Metric("urls_in_flight", "URLs being fetched.", Progress::inFlight),
            new Metric("seeds", "Seeds.", Progress::seeds),
            new Metric("seeds_captured", "Seeds that were captured.", Progress::seedsCaptured),
            new Metric(
                    "hosts_parked", "Hosts that stopped answering, and wait for another try.", Progress::parkedHosts));

    private final StringBuilder text = new StringBuilder();

    private Metrics() {}

    static String of(List<Job> jobs) {
        Map<String, JobStatus> byLabel = new LinkedHashMap<>();
        jobs.forEach(job -> byLabel.put(
                "crawl=\""
                        + job.name().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"",
                job.status()));
        Metrics metrics = new Metrics();
        metrics.family("crawl_state", "1 for the state that a job is in, 0 for the others.");
        byLabel.forEach((label, status) -> {
            for (JobState state : JobState.values()) {
                metrics.sample("crawl_state{" + label + ",state=\"" + state + "\"}", state == status.state() ? 1 : 0);
            }
        });
        for (Metric metric : OF_A_JOB) {
            metrics.family(metric.name, metric.help);
            byLabel.forEach((label, status) ->
                    metrics.sample(metric.name + "{" + label + "}", metric.value.applyAsLong(status.progress())));
        }
        metrics.family("disk_free_bytes", "Usable space on the disk of a job's folder.");
        List<String> labels = List.copyOf(byLabel.keySet());
        for (int i = 0; i < jobs.size(); i++) {
            metrics.sample(
                    "disk_free_bytes{" + labels.get(i) + "}",
                    jobs.get(i).directory().toFile().getUsableSpace());
        }
        Runtime runtime = Runtime.getRuntime();
        metrics.family("heap_used_bytes", "Heap in use, garbage included.");
        metrics.sample("heap_used_bytes", runtime.totalMemory() - runtime.freeMemory());
        metrics.family("heap_max_bytes", "The size to which the heap may grow.");
        metrics.sample("heap_max_bytes", runtime.maxMemory());
        return metrics.text.toString();
    }

    private void family(String name, String help) {
        text.append("# HELP harrow_" + name + " " + help + "\n# TYPE harrow_" + name
                + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
    }

    private void sample(String series, long value) {
        text.append("harrow_").append(series).append(' ').append(value).append('\n');
    }
}
