package org.harrow.heritrix.rest;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;
import org.harrow.api.control.RefusedException;

/** A job in Heritrix's words. */
record JobView(Job job, JobStatus status, Exchange exchange) {
    /** The files of the reports, by Heritrix's classes. */
    static final Map<String, String> REPORTS = new TreeMap<>(Map.of(
            "CrawlSummaryReport", "crawl",
            "SeedsReport", "seeds",
            "HostsReport", "hosts",
            "SourceTagsReport", "source",
            "MimetypesReport", "mimetype",
            "ResponseCodeReport", "responsecode",
            "ProcessorsReport", "processors",
            "FrontierSummaryReport", "frontier-summary"));

    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    JobView(Job job, Exchange exchange) {
        this(job, job.status(), exchange);
    }

    static Document heap() {
        Runtime runtime = Runtime.getRuntime();
        return new Document()
                .with("usedBytes", runtime.totalMemory() - runtime.freeMemory())
                .with("totalBytes", runtime.totalMemory())
                .with("maxBytes", runtime.maxMemory());
    }

    /** As the engine lists it. */
    Document brief() {
        String config = JobFiles.configName(job);
        return new Document()
                .with("shortName", job.name())
                .withAny("crawlControllerState", Optional.of(status.state()).filter(_ -> isBuilt()))
                .withAny("crawlExitStatus", exitStatus())
                .with("statusDescription", description())
                .with("launchCount", status.launchCount())
                .with("lastLaunch", status.lastLaunch().map(MILLIS::format))
                .with("isProfile", status.profile())
                .with("primaryConfig", job.directory().resolve(config))
                .with("primaryConfigUrl", exchange.url(job, "/jobdir/" + config))
                .with("url", exchange.url(job, ""))
                .with("isLaunchInfoPartial", false)
                .with("hasApplicationContext", isBuilt());
    }

    Document full() {
        Optional<Path> logs = status.launchDirectory().filter(_ -> isLaunched()).map(launch -> launch.resolve("logs"));
        Document document = brief().with("availableActions", actions())
                .with("jobLogTail", LogEnd.of(job, job.directory().resolve("job.log"), 5));
        new ProgressReports(
                        status.state(),
                        isLaunched() ? status.progress() : Progress.NONE,
                        logs.flatMap(folder -> Snapshot.latest(job, folder)),
                        queueCounts())
                .addTo(document);
        return document.with(
                        "crawlLogTail",
                        logs.map(folder -> LogEnd.of(job, folder.resolve("crawl.log"), 10))
                                .orElse(List.of()))
                .with("configFiles", List.of())
                .with("isRunning", isRunning())
                .with("isLaunchable", actions().contains("launch"))
                .with("alertCount", status.progress().alerts())
                .with("checkpointFiles", job.checkpoints())
                .withAny("alertLogFilePath", logs.map(folder -> folder.resolve("alerts.log")))
                .withAny("alertLogFileUrl", logs.map(_ -> exchange.url(job, "/jobdir/latest/logs/alerts.log")))
                .withAny("crawlLogFilePath", logs.map(folder -> folder.resolve("crawl.log")))
                .withAny("crawlLogFileUrl", logs.map(_ -> exchange.url(job, "/jobdir/latest/logs/crawl.log")))
                .with(
                        "reports",
                        REPORTS.keySet().stream()
                                .filter(_ -> isBuilt())
                                .map(name -> new Document()
                                        .with("className", name)
                                        .with("shortName", name.replace("Report", "")))
                                .toList())
                .with("heapReport", heap());
    }

    boolean isRunning() {
        return isLaunched() && status.state() != JobState.FINISHED;
    }

    boolean isLaunched() {
        return isBuilt() && status.state() != JobState.NASCENT;
    }

    private boolean isBuilt() {
        return status.state() != JobState.UNBUILT;
    }

    private List<String> actions() {
        List<String> actions = switch (status.state()) {
            case UNBUILT -> List.of("build", "launch");
            case NASCENT -> List.of("launch", "teardown");
            case RUNNING, EMPTY -> List.of("pause", "checkpoint", "terminate", "teardown");
            case PAUSING, PAUSED -> List.of("unpause", "checkpoint", "terminate", "teardown");
            case PREPARING, STOPPING -> List.of("terminate", "teardown");
            case FINISHED -> List.of("teardown");
        };
        return actions.stream()
                .filter(action -> !(status.profile() && action.equals("launch")))
                .toList();
    }

    private String description() {
        return switch (status.state()) {
            case UNBUILT -> "Unbuilt";
            case NASCENT -> "Ready";
            case FINISHED -> "Finished: " + exitStatus().orElse("");
            default -> "Active: " + status.state();
        };
    }

    private Optional<String> exitStatus() {
        return status.endReason()
                .filter(_ -> status.state() == JobState.FINISHED)
                .map(reason -> switch (reason) {
                    case EXHAUSTED -> "FINISHED";
                    case PAGE_LIMIT -> "FINISHED_DOCUMENT_LIMIT";
                    case BYTE_LIMIT -> "FINISHED_DATA_LIMIT";
                    case TIME_LIMIT -> "FINISHED_TIME_LIMIT";
                    case STOPPED -> "ABORTED";
                    case ERROR -> "FINISHED_ABNORMAL";
                });
    }

    /** Only a running crawl has its queues open. */
    private Crawl.QueueCounts queueCounts() {
        try {
            return isRunning() ? job.crawl().queueCounts() : Crawl.QueueCounts.NONE;
        } catch (RefusedException _) {
            return Crawl.QueueCounts.NONE;
        }
    }
}
