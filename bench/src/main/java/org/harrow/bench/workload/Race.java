package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.bench.crawler.Crawler;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.crawler.Harvest;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Usage;
import org.harrow.bench.web.Web;
import org.harrow.itest.CrawlLogLine;

/** Harrow and its peers take turns at the same sites. */
record Race(Sites sites) implements Workload {
    private static final String RATE = "Pages/s";
    private static final String SIZE = "WARC MB";

    /** Starts the sites, whose files go into a folder. */
    interface Sites {
        Web start(Trial trial, Path folder) throws IOException;
    }

    @Override
    public void run(Trial trial, Report report) throws IOException {
        try (Web web = sites.start(trial, trial.fresh("web"))) {
            for (int run = 0; run < trial.runs(); run++) {
                Harvest ours = runHarrow(trial.harrow(), web, trial.fresh("harrow"), report);
                for (Crawler peer : trial.peers()) {
                    Path folder = trial.fresh(peer.name());
                    Harvest theirs = measure(peer, web, folder, report);
                    compare(ours, theirs, peer.name(), report);
                    if (run == 0) {
                        validatePeer(theirs, peer.name(), folder, report);
                    }
                }
            }
        }
        String harrow = trial.harrow().name();
        for (Crawler peer : trial.peers()) {
            report.note("Harrow / %s: %s times the pages per second, %s times the WARC size"
                    .formatted(
                            peer.name(),
                            Report.number(report.median(harrow, RATE) / report.median(peer.name(), RATE)),
                            Report.number(report.median(harrow, SIZE) / report.median(peer.name(), SIZE))));
        }
    }

    /** One measured crawl, with all the checks that need no peer. */
    static Harvest runHarrow(Harrow harrow, Web web, Path folder, Report report) throws IOException {
        Harvest harvest = measure(harrow, web, folder, report);
        web.pages()
                .ifPresent(pages -> report.check(
                        harvest.pages().size() == pages,
                        "Harrow captured " + harvest.pages().size() + " of " + pages + " pages"));
        try (Stream<String> log = Files.lines(folder.resolve(Harrow.JOB + "/latest/logs/crawl.log"))) {
            long missed = log.map(CrawlLogLine::parse)
                    .filter(line -> line.status() >= 400 && line.hops().matches(".*XR*"))
                    .count();
            report.add(
                    harrow.name(),
                    "Missed guesses %",
                    100.0 * missed / (harvest.pages().size() + harvest.misses()));
        }
        try {
            harvest.validate(folder);
            Harrow.command(folder, "verify", Harrow.JOB);
        } catch (IOException e) {
            report.check(false, "Harrow's archive is not valid: " + e.getMessage());
        }
        return harvest;
    }

    private static Harvest measure(Crawler crawler, Web web, Path folder, Report report) throws IOException {
        String name = crawler.name();
        Usage usage = crawler.crawl(web, folder);
        Harvest harvest = Harvest.in(folder);
        System.err.printf("  %s: %,d pages in %.1f s%n", name, harvest.pages().size(), usage.wallSeconds());
        report.check(!harvest.pages().isEmpty(), name + " captured nothing");
        report.add(name, usage);
        report.add(name, "Pages", harvest.pages().size());
        report.add(name, RATE, harvest.pages().size() / usage.wallSeconds());
        report.add(name, SIZE, harvest.bytes() / 1e6);
        report.add(name, "Not 200", (double) harvest.misses());
        return harvest;
    }

    private static void compare(Harvest ours, Harvest theirs, String peer, Report report) {
        List<String> missed = ours.lacking(theirs);
        report.check(missed.isEmpty(), "Harrow lacks pages that " + peer + " captured: " + some(missed));
        List<String> extra = theirs.lacking(ours);
        if (!extra.isEmpty()) {
            report.note("Harrow captured pages that " + peer + " did not: " + some(extra));
        }
    }

    /** A peer's fault is worth knowing, but is no failure of Harrow's. */
    private static void validatePeer(Harvest harvest, String peer, Path folder, Report report) {
        try {
            harvest.validate(folder);
        } catch (IOException e) {
            report.note("jwarc validate objects to the WARCs of " + peer);
        }
    }

    private static String some(List<String> urls) {
        return urls.size() + ", such as " + String.join(" ", urls.subList(0, Math.min(3, urls.size())));
    }
}
