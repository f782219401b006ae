package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** Politeness, retries and limits. */
public final class FrontierSettings {
    public static final Setting<Integer> CONCURRENCY = Setting.of(
            "frontier.concurrency", SettingType.range(1, 10_000), "512", "How many hosts are fetched from at once.");
    static final Setting<Integer> ACTIVE_HOSTS = Setting.of(
            "frontier.active-hosts",
            SettingType.range(1, 1_000_000),
            "10000",
            "How many hosts are crawled side by side. The others wait on disk and take turns with them.");
    static final Setting<Long> MAX_GUESS_MISSES = Setting.of(
            "frontier.max-guess-misses",
            SettingType.COUNT,
            "10",
            "A host that answers so many guessed links in a row with 404 gets no more.");

    static final Setting<Double> DELAY_FACTOR = Setting.of(
            "politeness.delay-factor",
            SettingType.NUMBER,
            "5",
            "The gap after a request, as a multiple of its duration.");
    static final Setting<Duration> MIN_DELAY = Setting.of(
            "politeness.min-delay",
            SettingType.DURATION,
            "1s",
            "The shortest gap between requests to a host. It wins over max-delay.");
    static final Setting<Duration> MAX_DELAY = Setting.of(
            "politeness.max-delay", SettingType.DURATION, "30s", "The longest gap, unless the host asks for more.");
    static final Setting<Duration> MAX_RETRY_AFTER = Setting.of(
            "politeness.max-retry-after", SettingType.DURATION, "1h", "The longest wait that Retry-After can ask for.");

    static final Setting<Integer> ATTEMPTS = Setting.of(
            "retries.attempts",
            SettingType.range(1, 20),
            "4",
            "How often in a row a URL is tried after a network fault, 429 or 502 to 504.");
    static final Setting<Duration> BACKOFF = Setting.of(
            "retries.backoff",
            SettingType.DURATION,
            "1s",
            "The wait before the second attempt. It doubles with each further one.");
    static final Setting<List<Duration>> PARK = Setting.of(
            "retries.park",
            SettingType.DURATION.list(),
            "",
            "The waits after which a parked host is tried again; 1m, 5m and 15m if left empty. After the last, it stays"
                    + " parked until the crawl is run again.");

    public static final Setting<Long> MAX_PAGES = Setting.of(
            "limits.max-pages",
            SettingType.COUNT,
            "0",
            "The crawl ends after capturing so many pages, each with its embeds. 0 is no limit.");
    static final Setting<Long> PAGES_PER_HOST = Setting.of(
            "limits.pages-per-host", SettingType.COUNT, "0", "The budget of pages for each host. 0 is no limit.");
    static final Setting<Long> PAGES_PER_SEED = Setting.of(
            "limits.pages-per-seed",
            SettingType.COUNT,
            "0",
            "The budget of pages for all that is discovered from one seed. 0 is no limit.");

    public static final List<Setting<?>> ALL = List.of(
            CONCURRENCY,
            ACTIVE_HOSTS,
            MAX_GUESS_MISSES,
            DELAY_FACTOR,
            MIN_DELAY,
            MAX_DELAY,
            MAX_RETRY_AFTER,
            ATTEMPTS,
            BACKOFF,
            PARK,
            MAX_PAGES,
            PAGES_PER_HOST,
            PAGES_PER_SEED);

    private static final List<Duration> USUAL_PARKS =
            List.of(Duration.ofMinutes(1), Duration.ofMinutes(5), Duration.ofMinutes(15));

    private FrontierSettings() {}

    /** The longest gap after a request that these settings ask for by themselves. */
    public static Duration longestGap(Settings settings) {
        Duration least = settings.get(MIN_DELAY);
        Duration most =
                settings.get(DELAY_FACTOR) > 0 ? Collections.max(List.of(least, settings.get(MAX_DELAY))) : least;
        // As in Politeness, since the clock counts whole milliseconds.
        return most.plusMillis(1);
    }

    static List<Duration> parks(Settings settings) {
        return settings.get(PARK).isEmpty() ? USUAL_PARKS : settings.get(PARK);
    }
}
