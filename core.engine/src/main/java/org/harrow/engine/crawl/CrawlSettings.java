package org.harrow.engine.crawl;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Progress;
import org.harrow.api.plugin.Identity;
import org.harrow.api.plugin.RobotsPolicy;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.task.Schedule;
import org.harrow.engine.chain.ServiceSettings;
import org.harrow.engine.frontier.FrontierSettings;
import org.harrow.engine.seeds.ActionDirectory;

/** When a crawl ends, holds and saves itself; and the list of all the engine's settings. */
public final class CrawlSettings {
    public static final Setting<String> NAME = Setting.of(
            "name", SettingType.TEXT, "", "The crawl's name in reports and WARCs; the job folder's if left empty.");
    static final Setting<Long> MAX_BYTES = Setting.of(
            "limits.max-bytes", SettingType.SIZE, "0", "The crawl ends once it has fetched so much. 0 is no limit.");
    static final Setting<Duration> MAX_TIME = Setting.of(
            "limits.max-time",
            SettingType.DURATION,
            "0",
            "The crawl ends after running so long, over all the runs of its launch; pauses do not count. 0 is no limit.");
    static final Setting<Double> MAX_MISSED_SEEDS = Setting.of(
            "limits.max-missed-seeds",
            SettingType.NUMBER,
            "0.5",
            "The share of the seeds that may go uncaptured before the crawl counts as incomplete and exits with 3.");
    public static final Setting<Boolean> WAIT_FOR_SEEDS = Setting.of(
            "frontier.wait-for-seeds",
            SettingType.BOOLEAN,
            "false",
            "Whether a job with nothing left to fetch waits for more seeds instead of ending.");
    static final Setting<Long> MIN_FREE_DISK = Setting.of(
            "disk.min-free", SettingType.SIZE, "200MB", "The job holds while its disk has less room than this.");
    static final Setting<Duration> CHECKPOINT_INTERVAL = Setting.of(
            "checkpoints.interval",
            SettingType.DURATION,
            "0",
            "How often a checkpoint is taken; 0 is never. A crash needs none: they are for going back.");
    static final Setting<Duration> PROGRESS_INTERVAL = Setting.of(
            "logs.progress-interval", SettingType.DURATION, "20s", "How often progress-statistics.log gets a row.");

    public static final List<Setting<?>> ENGINE = Stream.of(
                    List.<Setting<?>>of(NAME, MAX_BYTES, MAX_TIME, MAX_MISSED_SEEDS, WAIT_FOR_SEEDS, MIN_FREE_DISK),
                    List.<Setting<?>>of(CHECKPOINT_INTERVAL, PROGRESS_INTERVAL, RobotsPolicy.SETTING, Schedule.SETTING),
                    List.<Setting<?>>of(Identity.CONTACT, Identity.USER_AGENT, Identity.OPERATOR, Identity.DESCRIPTION),
                    FrontierSettings.ALL,
                    ServiceSettings.ALL,
                    ActionDirectory.SETTINGS)
            .flatMap(List::stream)
            .toList();

    private CrawlSettings() {}

    /** The limit that these totals have reached, pages aside: those wait for their embeds. */
    static Optional<EndReason> reachedLimit(Settings settings, long bytes, Duration elapsed) {
        long maxBytes = settings.get(MAX_BYTES);
        Duration maxTime = settings.get(MAX_TIME);
        if (maxBytes > 0 && bytes >= maxBytes) {
            return Optional.of(EndReason.BYTE_LIMIT);
        }
        return maxTime.isPositive() && elapsed.compareTo(maxTime) >= 0
                ? Optional.of(EndReason.TIME_LIMIT)
                : Optional.empty();
    }

    /** The key of a limit that would end a crawl with this progress at once. */
    public static Optional<String> blockingLimit(Settings settings, Progress progress) {
        long maxPages = settings.get(FrontierSettings.MAX_PAGES);
        if (maxPages > 0 && progress.pages() >= maxPages) {
            return Optional.of(FrontierSettings.MAX_PAGES.key());
        }
        return reachedLimit(settings, progress.bytes(), progress.elapsed())
                .map(reason -> (reason == EndReason.BYTE_LIMIT ? MAX_BYTES : MAX_TIME).key());
    }

    /** Why the job's disk counts as full, or "". */
    public static String lackOfRoom(Settings settings, Path jobDirectory) {
        long wanted = settings.get(MIN_FREE_DISK);
        return jobDirectory.toFile().getUsableSpace() >= wanted
                ? ""
                : "less than " + Quantities.formatSize(wanted) + " is free on the disk of " + jobDirectory
                        + " (disk.min-free); the crawl goes on when there is room";
    }
}
