package org.harrow.tasks.webhook;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Printable;
import org.harrow.api.control.Progress;
import org.harrow.api.settings.Quantities;
import org.harrow.tasks.report.LastRun;
import tools.jackson.jr.ob.JSON;

/**
 * What the webhook says. Immutable.
 *
 * @param text one line for people, under the name that chat services read
 */
record Message(String event, String text, Map<String, Object> details) {
    private static final int FORMAT = 1;

    static Message jobEnded(Job job, JobStatus status) {
        String reason = status.endReason().map(EndReason::words).orElse("unknown");
        Map<String, Object> details = detailsOf(job, status);
        details.put("reason", reason);
        details.put("incomplete", status.incomplete());
        details.put("troubles", status.troubles());
        return new Message(
                "job-ended",
                job.name() + " ended (" + reason + (status.incomplete() ? ", incomplete" : "") + ") with "
                        + status.progress().fetched() + " fetched and "
                        + status.progress().failed() + " failed",
                details);
    }

    static Message jobStalled(Job job, JobStatus status, Duration idle) {
        return new Message(
                "job-stalled",
                job.name() + " has finished no URI for " + Quantities.formatDuration(idle),
                detailsOf(job, status));
    }

    static Message taskFailed(String task, LastRun run) {
        return new Message(
                "task-failed", "the task " + task + " " + run.result(), Map.of("task", task, "detail", run.words()));
    }

    static Message scheduleFailed(String words) {
        return new Message("schedule-failed", words, Map.of("detail", words));
    }

    static Message databaseFailed(String words) {
        return new Message("database-failed", words, Map.of("detail", words));
    }

    byte[] json(String id, Instant time, String container) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("format", FORMAT);
        json.put("id", id);
        json.put("event", event);
        json.put("time", time.toString());
        json.put("container", container);
        // Chat services read angle brackets and at signs as mentions and links, and the words may come from a site.
        json.put(
                "text", Printable.line(text).replace('<', '‹').replace('>', '›').replace('@', '＠'));
        json.putAll(details);
        return JSON.std.asBytes(json);
    }

    private static Map<String, Object> detailsOf(Job job, JobStatus status) {
        Progress progress = status.progress();
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("job", job.name());
        details.put("launch", status.launchDirectory().map(Path::toString).orElse(""));
        details.put("detail", status.detail());
        details.put("fetched", progress.fetched());
        details.put("failed", progress.failed());
        details.put("queued", progress.queued());
        details.put("bytes", progress.bytes());
        details.put("seeds", progress.seeds());
        details.put("seeds-captured", progress.seedsCaptured());
        return details;
    }
}
