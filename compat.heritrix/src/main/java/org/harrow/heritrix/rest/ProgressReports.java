package org.harrow.heritrix.rest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Progress;

/** The reports inside a job's document. Figures that Harrow does not keep are left out. */
record ProgressReports(JobState state, Progress progress, Optional<Snapshot> snapshot, Crawl.QueueCounts queues) {
    void addTo(Document job) {

        job.with("uriTotalsReport", whenBuilt(uris()))
                .with(
                        "sizeTotalsReport",
                        new Document()
                                .with("dupByHash", progress.duplicateBytes())
                                .with("novel", progress.bytes() - progress.duplicateBytes())
                                .with("total", progress.bytes())
                                .with("totalCount", progress.fetched()))
                .with("rateReport", whenBuilt(rates()))
                .with("loadReport", whenBuilt(load()))
                .with("elapsedReport", whenBuilt(elapsed()))
                .with(
                        "threadReport",
                        whenBuilt(new Document()
                                .with("toeCount", progress.inFlight())
                                .with("steps", List.of())
                                .with("processors", List.of())))
                .with("frontierReport", whenBuilt(frontier()));
    }

    /** Until the first snapshot, the whole crawl is the current interval. */
    private Document rates() {
        double seconds = Math.max(0.001, progress.elapsed().toMillis() / 1000.0);
        double docs = progress.fetched() / seconds;
        long kib = Math.round(progress.bytes() / seconds / 1024);
        boolean fetching = state == JobState.RUNNING || state == JobState.PAUSING || state == JobState.STOPPING;
        return new Document()
                .with(
                        "currentDocsPerSecond",
                        fetching ? snapshot.map(Snapshot::docsPerSecond).orElse(docs) : 0)
                .with("averageDocsPerSecond", docs)
                .with(
                        "currentKiBPerSec",
                        fetching ? snapshot.map(Snapshot::kibPerSecond).orElse(kib) : 0)
                .with("averageKiBPerSec", kib);
    }

    /** Each fetch has a thread of its own, so none is idle. */
    private Document load() {
        Snapshot latest = snapshot.orElse(Snapshot.NONE);
        return new Document()
                .with("busyThreads", progress.inFlight())
                .with("totalThreads", progress.inFlight())
                .with("congestionRatio", latest.congestion())
                .with("averageQueueDepth", latest.averageQueue())
                .with("deepestQueueDepth", latest.deepestQueue());
    }

    private Document frontier() {
        return new Document()
                .with("totalQueues", queues.total())
                .with("inProcessQueues", queues.busy())
                .with("readyQueues", queues.ready())
                .with("snoozedQueues", queues.snoozed())
                .with("activeQueues", queues.busy() + queues.ready() + queues.snoozed())
                .with("inactiveQueues", queues.inactive())
                .with("ineligibleQueues", queues.limited())
                .with("retiredQueues", queues.held())
                .with("exhaustedQueues", queues.empty())
                .with("lastReachedState", frontierState());
    }

    private Document uris() {
        return new Document()
                .with("downloadedUriCount", progress.fetched())
                .with("queuedUriCount", progress.queued())
                .with("totalUriCount", progress.fetched() + progress.queued())
                .with("futureUriCount", 0);
    }

    private Document elapsed() {
        Duration time = progress.elapsed();
        String pretty = "%dh%dm%ds%dms"
                .formatted(time.toHours(), time.toMinutesPart(), time.toSecondsPart(), time.toMillisPart());
        return new Document()
                .with("elapsedMilliseconds", time.toMillis())
                .with("elapsedPretty", pretty.replaceFirst("^(0h(0m(0s)?)?)", ""));
    }

    private String frontierState() {
        return switch (state) {
            case RUNNING, PAUSING, STOPPING -> "RUN";
            case EMPTY -> "EMPTY";
            case FINISHED -> "FINISH";
            case UNBUILT, NASCENT, PREPARING, PAUSED -> "PAUSE";
        };
    }

    private Optional<Document> whenBuilt(Document report) {
        return Optional.of(report).filter(_ -> state != JobState.UNBUILT);
    }
}
