package org.harrow.tasks;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.task.Schedule;
import org.harrow.tasks.database.DatabaseSettings;
import org.harrow.tasks.jobs.CheckpointPruning;
import org.harrow.tasks.webhook.WebhookSettings;

/** Which tasks run, and how; and the list of all this bundle's settings. */
final class TaskSettings {
    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(3);

    static final Setting<List<String>> ENABLED = Setting.of(
            "tasks.enabled",
            SettingType.TEXT.list(),
            "*",
            "The tasks that this container runs, by name. A final * stands for any ending, as in 'job:*'.");
    static final Setting<List<String>> DISABLED = Setting.of(
            "tasks.disabled",
            SettingType.TEXT.list(),
            "",
            "Exceptions to tasks.enabled, written in the same way. A run that has begun goes on to its end.");
    static final Setting<Map<String, Schedule>> SCHEDULES = Setting.of(
            "tasks.schedules",
            Schedule.TYPE.map(),
            "",
            "Schedules that replace the tasks' own, by name, such as {prune-checkpoints: every 6h}.");
    static final Setting<Integer> MAX_RUNNING = Setting.of(
            "tasks.max-running",
            SettingType.range(1, 10_000),
            "10",
            "How many tasks, scheduled crawls included, run in this container at once. Others that are due wait.");
    static final Setting<Duration> LEASE = Setting.of(
            "tasks.lease",
            SettingType.scalar("duration", TaskSettings::lease),
            "30s",
            "How long a task's holder may be silent before the task is taken over; at least 3s. Containers that share a"
                    + " database need the same value, and clocks that agree.");

    static final List<Setting<?>> ALL = Stream.of(
                    List.<Setting<?>>of(ENABLED, DISABLED, SCHEDULES, MAX_RUNNING, LEASE),
                    DatabaseSettings.ALL,
                    CheckpointPruning.SETTINGS,
                    WebhookSettings.ALL)
            .flatMap(List::stream)
            .toList();

    private TaskSettings() {}

    static boolean isEnabled(Settings settings, String task) {
        return matches(settings.get(ENABLED), task) && !matches(settings.get(DISABLED), task);
    }

    private static boolean matches(List<String> patterns, String task) {
        return patterns.stream()
                .anyMatch(pattern -> pattern.endsWith("*")
                        ? task.startsWith(pattern.substring(0, pattern.length() - 1))
                        : task.equals(pattern));
    }

    private static Duration lease(String text) {
        Duration lease = SettingType.DURATION.parse(text);
        if (lease.compareTo(SHORTEST_LEASE) < 0) {
            throw new IllegalArgumentException("'" + text + "' is shorter than 3s");
        }
        return lease;
    }
}
