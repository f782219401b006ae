package org.harrow.commands;

import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;
import org.harrow.api.control.Result;
import org.harrow.api.settings.Quantities;

/** Jobs' states and totals as results. */
final class Statuses {
    private Statuses() {}

    static Result.Message state(Job job) {
        JobStatus status = job.status();
        return new Result.Message(job.name() + " is " + status.state()
                + status.endReason()
                        .filter(_ -> status.state() == JobState.FINISHED)
                        .map(reason -> " (" + reason.words() + ").")
                        .orElse("."));
    }

    static Result.Table overview(List<Job> jobs) {
        List<List<Object>> rows = new ArrayList<>();
        for (Job job : jobs) {
            JobStatus status = job.status();
            rows.add(List.of(
                    job.name(),
                    status.state().name(),
                    status.profile(),
                    status.launchCount(),
                    lastLaunch(status),
                    status.progress().done(),
                    status.progress().queued(),
                    endReason(status),
                    status.detail()));
        }
        return new Result.Table(
                "jobs",
                List.of("name", "state", "profile", "launches", "last-launch", "done", "queued", "ended", "detail"),
                rows);
    }

    static List<Result.Part> inFull(Job job, JobStatus status) {
        Progress progress = status.progress();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", job.name());
        fields.put("state", status.state().name());
        fields.put("detail", status.detail());
        fields.put("ended", endReason(status));
        fields.put("folder", job.directory().toString());
        fields.put("profile", status.profile());
        fields.put("launches", status.launchCount());
        fields.put("last-launch", lastLaunch(status));
        fields.put("launch-folder", status.launchDirectory().map(Path::toString).orElse(""));
        fields.put("elapsed", Quantities.formatDuration(progress.elapsed()));
        fields.put("seeds", progress.seeds());
        fields.put("seeds-captured", progress.seedsCaptured());
        fields.put("loading-seeds", progress.loadingSeeds());
        fields.put("queued", progress.queued());
        fields.put("in-flight", progress.inFlight());
        fields.put("done", progress.done());
        fields.put("fetched", progress.fetched());
        fields.put("pages", progress.pages());
        fields.put("http-errors", progress.httpErrors());
        fields.put("failed", progress.failed());
        fields.put("skipped", progress.disregarded());
        fields.put("bytes", progress.bytes());
        fields.put("duplicate-bytes", progress.duplicateBytes());
        fields.put("parked-hosts", progress.parkedHosts());
        fields.put("alerts", progress.alerts());
        return List.of(new Result.Fields(fields), column("troubles", "trouble", status.troubles()));
    }

    static Result.Table column(String name, String column, List<?> values) {
        return new Result.Table(
                name,
                List.of(column),
                values.stream().map(value -> List.<Object>of(value.toString())).toList());
    }

    private static String endReason(JobStatus status) {
        return status.endReason().map(EndReason::words).orElse("");
    }

    private static String lastLaunch(JobStatus status) {
        return status.lastLaunch()
                .map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString())
                .orElse("");
    }
}
