package org.harrow.itest.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.PluginJar;

/**
 * Kills {@code harrow crawl} with SIGKILL at seeded moments, runs the same command again each time, and fails with an
 * AssertionError unless the result is that of an undisturbed crawl. The job rolls small WARCs and takes checkpoints all
 * the time, so that kills fall into those too.
 */
public final class CrashTrial implements AutoCloseable {
    /** What a kill is aimed at. They take turns, so a few kills meet them all. */
    private enum Moment {
        LOADING_SEEDS,
        FETCHING,
        LARGE_RECORD,
        STARTING,
        SWAPPING_A_PLUGIN
    }

    /** The longest repeat is the most crawling time that one kill made void. */
    public record Outcome(int captures, int warcs, Duration longestRepeat) {}

    private static final int PAGES_PER_KILL_AND_SITE = 120;
    private static final int SEED_LINES = 300_000;
    private static final String JOB = """
            seeds: {file: ../seeds.csv}
            warc: {max-size: 300KB, attributes: [site_id]}
            checkpoints: {interval: 1s}
            """;

    private final Path folder;
    private final int kills;
    private final Random random;
    private final CrashSites sites;
    private final int pagesPerSite;
    private final HarrowProcess.Builder harrow;
    private final List<byte[]> plugins = new ArrayList<>();
    private Duration startUp = Duration.ZERO;

    public CrashTrial(Path folder, int kills, long seed) throws IOException {
        this.folder = folder;
        this.kills = kills;
        random = new Random(seed);
        pagesPerSite = (kills + 1) * PAGES_PER_KILL_AND_SITE;
        sites = new CrashSites(pagesPerSite);
        harrow = HarrowProcess.in(folder);
    }

    public Outcome run() throws Exception {
        prepare();
        Instant began = Instant.now();
        try (HarrowProcess calm = crawl("calm", "0", Integer.MAX_VALUE)) {
            calm.await("the first page", () -> sites.pageRequests() > 0);
            startUp = Duration.between(began, Instant.now());
            finish(calm);
        }

        Instant since = Instant.now();
        int limit = pagesPerSite * (CrashSites.COUNT - 1);
        NavigableSet<Instant> killed = new TreeSet<>();
        for (int kill = 0; kill < kills; kill++) {
            try (HarrowProcess doomed = crawl("job", "20ms", limit)) {
                await(Moment.values()[kill % Moment.values().length], doomed);
                doomed.kill();
                killed.add(Instant.now());
            }
        }
        CrashChecks checks = new CrashChecks(folder, "job", "calm");
        finish(crawl("job", "0", limit));
        checks.pagesAre(limit);
        finish(crawl("job", "0", Integer.MAX_VALUE));
        checks.pagesAre(limit + budget());
        int captures = checks.all();
        assertThat(sites.requestsWithoutCookie())
                .as("requests without their cookie")
                .isZero();
        return new Outcome(
                captures, Archive.of(folder.resolve("job")).warcs().size(), sites.longestRepeat(since, killed));
    }

    private void prepare() throws Exception {
        // Repeats make the list slow to load, and only a load that gets to the end has all the sites.
        List<String> rows = new ArrayList<>(List.of("url,site_id,budget", sites.seed(0) + ",site-0," + budget()));
        rows.addAll(Collections.nCopies(SEED_LINES, rows.getLast()));
        for (int site = 1; site < CrashSites.COUNT; site++) {
            rows.add(sites.seed(site) + ",site-" + site + ",");
        }
        Files.write(folder.resolve("seeds.csv"), rows);
        for (String job : List.of("calm", "job")) {
            Files.writeString(Files.createDirectories(folder.resolve(job)).resolve("job.yaml"), JOB);
        }
        Path scratch = Files.createDirectories(folder.resolve("plugin-build"));
        for (String version : List.of("1.0.0", "2.0.0")) {
            plugins.add(PluginJar.marker("marker", version).build(scratch));
        }
        Files.createDirectories(folder.resolve("plugins"));
        swapPlugin();
    }

    private int budget() {
        return pagesPerSite - PAGES_PER_KILL_AND_SITE / 2;
    }

    private void await(Moment moment, HarrowProcess doomed) throws IOException {
        Instant started = Instant.now();
        if (moment != Moment.STARTING) {
            doomed.await(
                    "a request",
                    moreThanNow(moment == Moment.LARGE_RECORD ? sites::largeFileRequests : sites::pageRequests));
        }
        if (moment == Moment.SWAPPING_A_PLUGIN) {
            swapPlugin();
        }
        long millis = switch (moment) {
            // The first half of a start-up is the JVM's; recovery comes late.
            case STARTING -> random.nextLong(startUp.toMillis() / 2, startUp.toMillis() + 1);
            case LOADING_SEEDS -> random.nextLong(300);
            case LARGE_RECORD -> random.nextLong(100);
            case SWAPPING_A_PLUGIN -> random.nextLong(1_500);
            case FETCHING -> random.nextLong(1_000, 4_000);
        };
        Instant due = (moment == Moment.STARTING ? started : Instant.now()).plusMillis(millis);
        doomed.await("its kill", () -> Instant.now().isAfter(due));
    }

    private static Callable<Boolean> moreThanNow(IntSupplier counter) {
        int now = counter.getAsInt();
        return () -> counter.getAsInt() > now;
    }

    private void swapPlugin() throws IOException {
        Collections.reverse(plugins);
        Files.write(folder.resolve("plugins/marker.jar"), plugins.getFirst());
    }

    private HarrowProcess crawl(String job, String delay, int maxPages) throws IOException {
        return harrow.start("crawl", "--out", job, "--plugins", "plugins", "--delay", delay, "--max-pages", maxPages);
    }

    /** A long crawl may outlast the harness's patience, so that starts anew with each page. */
    private void finish(HarrowProcess process) {
        try (process) {
            while (process.isAlive()) {
                Callable<Boolean> progressed = moreThanNow(sites::pageRequests);
                process.await("a request or its end", () -> progressed.call() || !process.isAlive());
            }
            process.expectExit(0);
        }
    }

    @Override
    public void close() {
        sites.close();
    }
}
