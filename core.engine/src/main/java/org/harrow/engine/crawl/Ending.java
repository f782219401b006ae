package org.harrow.engine.crawl;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Printable;
import org.harrow.api.control.Progress;
import org.harrow.api.settings.Settings;
import org.harrow.engine.frontier.QueueControl;
import org.harrow.engine.report.Reports;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/**
 * How a run ended. It is kept beside the state, so that a finished job can say so without opening that.
 *
 * @param unfinished whether running it again would do more, whatever its settings
 * @param configuration the masked settings that it ran under, as text by key
 */
public record Ending(
        EndReason reason,
        String detail,
        Progress progress,
        List<String> troubles,
        boolean incomplete,
        boolean unfinished,
        Map<String, String> configuration) {

    private static final int VERSION = 1;
    private static final int CAUSES_SHOWN = 5;

    public static Ending failed(String detail, Progress progress) {
        return new Ending(EndReason.ERROR, detail, progress, List.of(), true, true, Map.of());
    }

    public static Ending stopped(Progress progress) {
        return new Ending(EndReason.STOPPED, "", progress, List.of(), false, true, Map.of());
    }

    /** Sums up a crawl after its last commit. */
    static Ending of(
            EndReason reason,
            CrawlParts parts,
            Reports reports,
            Settings settings,
            Map<String, String> configuration,
            boolean patch) {
        Progress progress = parts.progress();
        Tally tally = parts.tally();
        // A worker cannot tell what became of the others' seeds, and there may be more for it whenever it returns.
        boolean shared = parts.frontier().peers().isPresent();
        long missed = reason == EndReason.EXHAUSTED && !shared
                ? progress.seeds() - progress.seedsCaptured()
                : tally.get(Tally.Total.SEEDS_MISSED);
        long stuck = parts.frontier().unstoredCount() + parts.router().undecidedCount();
        List<String> troubles = new ArrayList<>();
        if (progress.seeds() == 0 && progress.done() == 0 && reason == EndReason.EXHAUSTED) {
            troubles.add("the job has no seeds: give it URLs, seeds.file or seeds.jdbc");
        } else if (missed > 0) {
            troubles.add(missed + " of " + progress.seeds() + " seeds not captured; reports/quality.csv says why");
        }
        if (tally.get(Tally.Total.SEEDS_REJECTED) > 0) {
            troubles.add(
                    "bad seed lines: " + tally.get(Tally.Total.SEEDS_REJECTED) + "; logs/uri-errors.log lists them");
        }
        troubles.addAll(reports.commonFailures(CAUSES_SHOWN));
        if (progress.parkedHosts() > 0) {
            parts.queues()
                    .hosts()
                    .filter(QueueControl.Host::parked)
                    .limit(CAUSES_SHOWN)
                    .forEach(host -> troubles.add(host.name() + " is parked with " + host.queued()
                            + " queued, and waits for " + host.waitsFor()));
        }
        if (stuck > 0) {
            troubles.add(
                    stuck
                            + " URLs are kept for the next run, since a writer or a rule failed on them; see logs/runtime-errors.log");
        }
        boolean unfinished = progress.parkedHosts() > 0 || stuck > 0;
        if (reason == EndReason.EXHAUSTED && !unfinished && progress.queued() > 0 && !patch) {
            troubles.add(
                    progress.queued() + " URLs are left over budget (limits.pages-per-host, limits.pages-per-seed)");
        }
        boolean incomplete = unfinished
                || (progress.done() == 0 && reason == EndReason.EXHAUSTED && !shared)
                || missed > progress.seeds() * settings.get(CrawlSettings.MAX_MISSED_SEEDS);
        return new Ending(
                reason,
                "",
                progress,
                troubles.stream().map(Printable::line).toList(),
                incomplete,
                unfinished || reason == EndReason.STOPPED || shared,
                configuration);
    }

    /** This ending with the totals that a patch has left. */
    public Ending patched(Progress after) {
        return new Ending(reason, detail, after, troubles, incomplete, unfinished, configuration);
    }

    /** Why there is nothing to continue under this configuration; nothing if there is. */
    public Optional<String> nothingLeft(Settings settings, Map<String, String> now) {
        boolean newSeeds = now.entrySet().stream()
                .anyMatch(value -> value.getKey().startsWith("seeds.")
                        && !value.getValue().equals(configuration.get(value.getKey())));
        Optional<String> limit = CrawlSettings.blockingLimit(settings, progress);
        if (unfinished) {
            return Optional.empty();
        } else if (limit.isPresent() && (progress.queued() > 0 || newSeeds)) {
            return Optional.of("it has reached " + limit.get() + " with " + progress.queued()
                    + " URLs queued; raise that limit to go on, or");
        } else if (newSeeds || settings.get(CrawlSettings.WAIT_FOR_SEEDS)) {
            return Optional.empty();
        } else if (progress.queued() == 0) {
            return Optional.of("it has fetched everything in its scope;");
        }
        return now.equals(configuration)
                ? Optional.of("its budgets are spent; raise them to go on, or")
                : Optional.empty();
    }

    public byte[] pack() {
        Packer out = new Packer().number(VERSION).text(reason.name()).text(detail);
        out.number(progress.queued())
                .number(progress.fetched())
                .number(progress.httpErrors())
                .number(progress.failed());
        out.number(progress.disregarded())
                .number(progress.pages())
                .number(progress.bytes())
                .number(progress.duplicateBytes());
        out.number(progress.seeds())
                .number(progress.seedsCaptured())
                .number(progress.parkedHosts())
                .number(progress.alerts());
        out.number(progress.elapsed().toMillis()).text(String.join("\n", troubles));
        return out.flag(incomplete).flag(unfinished).map(configuration).toBytes();
    }

    /** Nothing if the record is not one that this version can read: the state itself then decides. */
    public static Optional<Ending> unpack(byte[] record) {
        try {
            Unpacker in = new Unpacker(record);
            if (in.number() != VERSION) {
                return Optional.empty();
            }
            EndReason reason = EndReason.valueOf(in.text());
            String detail = in.text();
            Progress progress = new Progress(
                    in.number(),
                    0,
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    false,
                    in.number(),
                    in.number(),
                    Duration.ofMillis(in.number()));
            return Optional.of(
                    new Ending(reason, detail, progress, in.text().lines().toList(), in.flag(), in.flag(), in.map()));
        } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException _) {
            return Optional.empty();
        }
    }

    /** Settings as {@link #configuration} holds them. */
    public static Map<String, String> asText(Map<String, Object> maskedValues) {
        Map<String, String> text = new HashMap<>();
        maskedValues.forEach((key, value) ->
                text.put(key, Integer.toHexString(value.toString().hashCode())));
        return text;
    }
}
