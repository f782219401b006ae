package org.harrow.tasks.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.task.Schedule;
import org.harrow.api.task.Task;
import org.harrow.tasks.report.Causes;

/** Deletes the checkpoints that are both old and not among their job's newest. */
public record CheckpointPruning(Jobs jobs, Settings settings) implements Task {
    static final Setting<Integer> KEEP = Setting.of(
            "tasks.checkpoints.keep",
            SettingType.range(1, 1_000_000),
            "5",
            "How many of each job's newest checkpoints are never pruned, whatever their age.");
    static final Setting<Duration> MIN_AGE = Setting.of(
            "tasks.checkpoints.min-age",
            SettingType.DURATION,
            "30d",
            "How old a checkpoint must be before it is pruned. One with a file named 'keep' in its folder never is.");

    public static final List<Setting<?>> SETTINGS = List.of(KEEP, MIN_AGE);

    /** Not at once, so that a first start leaves time to change the settings. */
    private static final Schedule NIGHTLY = Schedule.parse("every 1d from midnight");

    private static final DateTimeFormatter TAKEN =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss").withZone(ZoneOffset.UTC);

    @Override
    public String name() {
        return "prune-checkpoints";
    }

    @Override
    public Schedule schedule() {
        return NIGHTLY;
    }

    @Override
    public boolean inEveryContainer() {
        return true;
    }

    @Override
    public String run(Occurrence occurrence) throws IOException, InterruptedException {
        int deleted = 0;
        List<String> failures = new ArrayList<>();
        for (Job job : jobs.list()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            try {
                for (String checkpoint : surplus(job)) {
                    deleted += job.deleteCheckpoint(checkpoint) ? 1 : 0;
                }
            } catch (RefusedException | DateTimeParseException e) {
                failures.add(job.name() + ": " + Causes.of(e));
            }
        }
        String words = "deleted " + deleted + (deleted == 1 ? " checkpoint" : " checkpoints");
        if (!failures.isEmpty()) {
            throw new IOException(words + ", but not those of " + String.join("; ", failures));
        }
        return words;
    }

    private List<String> surplus(Job job) {
        Instant limit = Instant.now().minus(settings.get(MIN_AGE));
        return job.checkpoints().stream()
                .skip(settings.get(KEEP))
                .filter(name -> TAKEN.parse(name.substring(name.indexOf('-') + 1), Instant::from)
                        .isBefore(limit))
                .filter(name -> !Files.exists(job.directory().resolve("checkpoints", name, "keep")))
                .toList();
    }
}
