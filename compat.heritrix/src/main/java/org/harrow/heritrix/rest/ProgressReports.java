package org.harrow.heritrix.rest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Progress;

/** The reports inside a job's document. Figures that Harrow does not keep are left out. */
record ProgressReports(JobState state, Progress progress) {
    void addTo(Document job) {
        double seconds = Math.max(0.001, progress.elapsed().toMillis() / 1000.0);
        job.with("uriTotalsReport", whenBuilt(uris()))
                .with(
                        "sizeTotalsReport",
                        new Document()
                                .with("dupByHash", progress.duplicateBytes())
                                .with("novel", progress.bytes() - progress.duplicateBytes())
                                .with("total", progress.bytes())
                                .with("totalCount", progress.fetched()))
                .with(
                        "rateReport",
                        whenBuilt(new Document()
                                .with("averageDocsPerSecond", progress.fetched() / seconds)
                                .with("averageKiBPerSec", Math.round(progress.bytes() / seconds / 1024))))
                .with("loadReport", whenBuilt(new Document().with("busyThreads", progress.inFlight())))
                .with("elapsedReport", whenBuilt(elapsed()))
                .with(
                        "threadReport",
                        whenBuilt(new Document()
                                .with("toeCount", progress.inFlight())
                                .with("steps", List.of())
                                .with("processors", List.of())))
                .with(
                        "frontierReport",
                        whenBuilt(new Document()
                                .with("inProcessQueues", progress.inFlight())
                                .with("lastReachedState", frontierState())));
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
