package org.harrow.itest.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.crash.CrashJobs.CALM;
import static org.harrow.itest.crash.CrashJobs.KILLED;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;

/**
 * Kills {@code harrow crawl} with SIGKILL, and runs the same command again each time. The kills take turns at the
 * {@link Moment}s, each at a seeded offset from the moment's first sign. It fails with an AssertionError unless every
 * moment was hit, and the result is that of an undisturbed crawl.
 */
public final class CrashTrial implements AutoCloseable {
    /** The kills that were aimed at a moment, and those of them that left its signs behind. */
    public record Score(int aimed, int hit) {
        Score plus(Score other) {
            return new Score(aimed + other.aimed, hit + other.hit);
        }
    }

    /** The longest repeat is the most crawling time that one kill made void. */
    public record Outcome(Map<Moment, Score> scores, int captures, int warcs, Duration longestRepeat) {}

    /** On a busy machine a moment can pass before the kill lands. */
    private static final int EXTRA_KILLS_FOR_A_MOMENT = 12;

    private static final int BUDGET_PER_KILL = 20;
    private static final int PAGES_AFTER_THE_KILLS = 40;
    private static final Duration POLL_INTERVAL = Duration.ofNanos(200_000);

    private final Path folder;
    private final int kills;
    private final int budget;
    private final Random random;
    private final CrashSites sites;
    private final Map<Moment, Score> scores = new EnumMap<>(Moment.class);
    private final NavigableSet<Instant> killed = new TreeSet<>();

    @FunctionalInterface
    private interface Condition {
        boolean holds() throws IOException;
    }

    /** It makes more kills than asked for only while a moment has not been hit. */
    public CrashTrial(Path folder, int kills, long seed) throws IOException {
        this.folder = folder;
        this.kills = kills;
        budget = kills * BUDGET_PER_KILL;
        random = new Random(seed);
        sites = new CrashSites();
    }

    public Outcome run() throws IOException {
        CrashJobs jobs = new CrashJobs(folder, sites, budget);
        killAtEveryMoment(jobs);

        int pagesPerSite = Math.max(budget, sites.furthestPage()) + PAGES_AFTER_THE_KILLS;
        sites.endChains(pagesPerSite);
        int pages = budget + pagesPerSite * (CrashSites.COUNT - 1);
        CrashChecks checks = new CrashChecks(folder, KILLED, CALM);
        finish(jobs.crawl(KILLED, "0", pages - PAGES_AFTER_THE_KILLS));
        checks.pagesAre(pages - PAGES_AFTER_THE_KILLS);
        finish(jobs.crawl(KILLED, "0", Integer.MAX_VALUE));
        checks.pagesAre(pages);
        Duration longestRepeat = sites.longestRepeat(killed);

        finish(jobs.crawl(CALM, "0", Integer.MAX_VALUE));
        int captures = checks.all();
        assertThat(sites.requestsWithoutCookie())
                .as("requests without their cookie")
                .isZero();
        return new Outcome(
                Collections.unmodifiableMap(scores),
                captures,
                Archive.of(folder.resolve(KILLED)).warcs().size(),
                longestRepeat);
    }

    /** A launch loads its seeds until it has done so once, so those kills come first. */
    private void killAtEveryMoment(CrashJobs jobs) throws IOException {
        List<Moment> later = List.of(Moment.values()).subList(1, Moment.values().length);
        jobs.writeSeeds(true);
        do {
            kill(jobs, Moment.LOADING_SEEDS, 1);
        } while (killed.size() < kills / Moment.values().length);
        jobs.writeSeeds(false);
        for (int turn = 0; killed.size() < kills; turn++) {
            kill(jobs, later.get(turn % later.size()), 1);
        }
        for (Moment moment : later) {
            for (int extra = 1; extra <= EXTRA_KILLS_FOR_A_MOMENT && hits(moment) == 0; extra++) {
                kill(jobs, moment, 1.0 / (extra * extra));
            }
        }
        assertThat(Moment.values())
                .as("moments, with the kills %s", scores)
                .allMatch(moment -> hits(moment) > 0, "was hit");
    }

    private int hits(Moment moment) {
        return scores.getOrDefault(moment, new Score(0, 0)).hit();
    }

    /** The kill falls within that share of the moment's span. */
    private void kill(CrashJobs jobs, Moment moment, double share) throws IOException {
        Signs signs = new Signs(folder.resolve(KILLED));
        long offset = (long) (random.nextDouble() * share * TimeUnit.MILLISECONDS.toNanos(moment.spanMillis));
        try (HarrowProcess doomed = jobs.crawl(KILLED, "20ms", Integer.MAX_VALUE)) {
            approach(jobs, moment, signs, doomed);
            LockSupport.parkNanos(offset);
            while (moment.recurs() && !signs.show(moment, doomed)) {
                offset /= 2;
                approach(jobs, moment, signs, doomed);
                LockSupport.parkNanos(offset);
            }
            assertThat(doomed.isAlive())
                    .as("alive until its kill:%n%s", doomed.isAlive() ? "" : doomed.console())
                    .isTrue();
            doomed.kill();
            killed.add(Instant.now());
            scores.merge(moment, new Score(1, signs.show(moment, doomed) ? 1 : 0), Score::plus);
        }
    }

    /** Returns at the first sign of a moment, or when it is past for this run. */
    private void approach(CrashJobs jobs, Moment moment, Signs signs, HarrowProcess doomed) throws IOException {
        if (moment == Moment.RECOVERING) {
            watch(doomed, moment, () -> signs.show(moment, doomed) || signs.hasLogged("RUNNING"));
            return;
        }
        // Only by then are the open files and the scratch files this run's own.
        doomed.await("the crawl running", () -> signs.hasLogged("RUNNING"));
        if (moment == Moment.SWAPPING_A_PLUGIN) {
            jobs.swapPlugin();
            watch(doomed, moment, () -> doomed.console().contains(Signs.PLUGIN_STOPS));
            return;
        }
        watch(doomed, moment, () -> signs.show(moment, doomed));
        if (moment == Moment.ROLLING_A_WARC) {
            // A full WARC waits for the next commit, which is the delicate part of a roll.
            long logged = signs.crawlLogBytes();
            watch(doomed, moment, () -> signs.crawlLogBytes() != logged);
        }
    }

    /** Most moments last milliseconds, too short for {@link HarrowProcess#await}. */
    private static void watch(HarrowProcess process, Moment moment, Condition sign) throws IOException {
        Instant latest = Instant.now().plus(HarrowProcess.PATIENCE);
        while (!sign.holds()) {
            if (!process.isAlive() || Instant.now().isAfter(latest)) {
                throw new AssertionError("There was no sign of " + moment + ":\n" + process.console());
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    /** A long crawl may outlast the harness's patience, so that starts anew with each page. */
    private void finish(HarrowProcess process) {
        try (process) {
            while (process.isAlive()) {
                int before = sites.pageRequests();
                process.await("a request or its end", () -> sites.pageRequests() > before || !process.isAlive());
            }
            process.expectExit(0);
        }
    }

    @Override
    public void close() {
        sites.close();
    }
}
