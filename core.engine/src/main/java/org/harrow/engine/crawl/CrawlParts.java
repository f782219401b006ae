package org.harrow.engine.crawl;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.Progress;
import org.harrow.api.plugin.Status;
import org.harrow.engine.frontier.Dispenser;
import org.harrow.engine.frontier.Frontier;
import org.harrow.engine.frontier.Purpose;
import org.harrow.engine.frontier.QueueControl;
import org.harrow.engine.frontier.QueuedUri;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.links.LinkRouter;
import org.harrow.engine.report.Alerts;
import org.harrow.engine.report.CrawlLogs;
import org.harrow.engine.report.LogEntry;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.CrawlState;

/** The parts of an open launch that keep its state. */
public record CrawlParts(
        CrawlState state,
        Counters counters,
        SeedTable seeds,
        Frontier frontier,
        Dispenser dispenser,
        QueueControl queues,
        Tally tally,
        Alerts alerts,
        CrawlLogs logs,
        LinkRouter router) {

    static CrawlParts open(CrawlState state, Path launchDirectory, Purpose purpose, Consumer<String> shownAlerts)
            throws IOException {
        Path logFolder = launchDirectory.resolve("logs");
        long epoch = System.currentTimeMillis();
        long start = System.nanoTime();
        Counters counters = new Counters(state);
        SeedTable seeds = new SeedTable(state);
        Tally tally = new Tally(state, counters, seeds);
        Alerts alerts = new Alerts(logFolder, tally, shownAlerts);
        Frontier frontier = new Frontier(state, seeds, () -> epoch + (System.nanoTime() - start) / 1_000_000, purpose);
        Dispenser dispenser = new Dispenser(frontier, alerts::raise);
        CrawlLogs logs = new CrawlLogs(state, logFolder);
        LinkRouter router = new LinkRouter(state, frontier, seeds, logs, tally);
        return new CrawlParts(
                state,
                counters,
                seeds,
                frontier,
                dispenser,
                new QueueControl(frontier, dispenser),
                tally,
                alerts,
                logs,
                router);
    }

    /** Drops queued URIs at the operator's wish, and logs each with the reason. */
    public Crawl.Dropped drop(
            Predicate<QueuedUri.Outline> suspect, Predicate<QueuedUri> unwanted, boolean preview, String reason) {
        Crawl.Dropped dropped = queues.drop(suspect, unwanted, preview, uri -> {
            LogEntry entry = LogEntry.skipped(uri.candidate(), Status.DELETED_BY_USER, reason);
            logs.done(entry);
            tally.count(entry, uri.seedId());
        });
        router.forgetRecent();
        return dropped;
    }

    Progress progress() {
        return new Progress(
                frontier.queued() + router.postponedCount() + router.undecidedCount(),
                dispenser.inFlight(),
                tally.get(Tally.Total.FETCHED),
                tally.get(Tally.Total.HTTP_ERRORS),
                tally.get(Tally.Total.FAILED),
                tally.get(Tally.Total.DISREGARDED),
                frontier.pages(),
                tally.get(Tally.Total.BYTES),
                tally.get(Tally.Total.DUPLICATE_BYTES),
                tally.get(Tally.Total.SEEDS),
                tally.get(Tally.Total.SEEDS_CAPTURED),
                router.isLoading(),
                frontier.parkedHosts(),
                tally.get(Tally.Total.ALERTS),
                Duration.ofMillis(tally.get(Tally.Total.ELAPSED_MILLIS)));
    }
}
