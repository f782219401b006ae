package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.harrow.bench.measure.Report;
import org.harrow.bench.web.HostileWeb;
import org.harrow.bench.web.SteadyHosts;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Sites;

/** Times well-behaved hosts in a heap of 256 MB: alone, and while the same crawl meets all hostile sites at once. */
final class Hostile implements Workload {
    private static final int STEADY_HOSTS = 20;
    private static final int WARM_UP_REQUESTS = 20;
    private static final Duration TIME_ALONE = Duration.ofSeconds(8);
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofMinutes(15);
    private static final String ALONE = "Alone";
    private static final String AMONG = "Among hostile sites";
    private static final String RATE = "Pages/s";

    @Override
    public void run(Trial trial, Report report) throws IOException {
        for (int run = 0; run < trial.runs(); run++) {
            Path folder = trial.fresh("alone");
            try (Sites sites = new Sites()) {
                SteadyHosts steady = new SteadyHosts(sites, STEADY_HOSTS);
                try (HarrowProcess crawl = warmedUp(trial, folder, sites, steady, "")) {
                    Instant since = Instant.now();
                    LockSupport.parkNanos(TIME_ALONE.toNanos());
                    add(report, ALONE, steady, since);
                    crawl.expectExit(0);
                }
            }
            amongHostileSites(trial, report);
        }
        report.note("The well-behaved hosts kept %.0f%% of their pace."
                .formatted(100 * report.median(AMONG, RATE) / report.median(ALONE, RATE)));
    }

    private static void amongHostileSites(Trial trial, Report report) throws IOException {
        Path folder = trial.fresh("hostile");
        Archive archive = Archive.of(folder.resolve("job"));
        try (Sites sites = new Sites();
                HostileWeb web = new HostileWeb(trial.scaled(5_000), trial.scaled(1_000_000))) {
            SteadyHosts steady = new SteadyHosts(sites, STEADY_HOSTS);
            try (HarrowProcess crawl = warmedUp(trial, folder, sites, steady, web.sheets())) {
                Instant since = Instant.now();
                Files.move(
                        Files.write(folder.resolve("hostile.seeds"), web.seeds()),
                        archive.job().resolve("action/hostile.seeds"),
                        StandardCopyOption.ATOMIC_MOVE);
                awaitLogged(new HashSet<>(web.lastUrls()), archive, crawl);
                add(report, AMONG, steady, since);
                web.check(archive, crawl.expectExit(0).out(), report);
            }
        }
    }

    private static HarrowProcess warmedUp(Trial trial, Path folder, Sites sites, SteadyHosts steady, String sheets)
            throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("job")).resolve("job.yaml"),
                "seeds: {urls: ['" + String.join("', '", sites.seeds()) + "']}\n" + sheets);
        HarrowProcess crawl = HarrowProcess.in(folder)
                .env(
                        "JAVA_OPTS",
                        "-Xmx256m -XX:+ExitOnOutOfMemoryError " + trial.harrow().javaOptions())
                .start("crawl", "--out", "job", "--delay", "100ms");
        crawl.await("the hosts' first pages", () -> steady.haveHad(WARM_UP_REQUESTS));
        return crawl;
    }

    /** Looks seldom, since reading the log takes processor time from the crawl. */
    private static void awaitLogged(Set<String> urls, Archive archive, HarrowProcess crawl) throws IOException {
        Instant latest = Instant.now().plus(PATIENCE);
        while (!urls.isEmpty()) {
            if (!crawl.isAlive() || Instant.now().isAfter(latest)) {
                throw new IOException("The crawl never got to " + urls + ":\n" + crawl.console());
            }
            LockSupport.parkNanos(LOOK_INTERVAL.toNanos());
            archive.crawlLog().forEach(line -> urls.remove(line.url()));
        }
    }

    private static void add(Report report, String row, SteadyHosts steady, Instant since) {
        SteadyHosts.Pace pace = steady.end(since);
        report.add(row, RATE, pace.pagesPerSecond());
        report.add(row, "99% of gaps ms", (double) pace.gapAt99Percent().toMillis());
        report.add(row, "Longest gap ms", (double) pace.longestGap().toMillis());
        report.add(row, "Timed s", Duration.between(since, Instant.now()).toMillis() / 1e3);
    }
}
