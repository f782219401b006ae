package org.harrow.engine.frontier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.harrow.api.control.Crawl;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.StateFolder;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random work against a model: nothing is lost, nothing is done twice, and no delay is broken, across crashes too. */
class FrontierModelTest {
    private static final long DELAY = 1000;
    private static final Settings SETTINGS = Settings.of(Map.of(
            "politeness.min-delay",
            "1s",
            "politeness.max-delay",
            "1s",
            "frontier.active-hosts",
            "4",
            "frontier.concurrency",
            "3"));

    @TempDir
    Path folder;

    private long now = 1_000_000;
    private CrawlState state;
    private Frontier frontier;
    private Dispenser dispenser;
    private Seed seed;

    private Set<String> added = new HashSet<>();
    private Set<String> done = new HashSet<>();
    private Set<String> committedAdded = Set.of();
    private Set<String> committedDone = Set.of();
    private final List<Ticket> inFlight = new ArrayList<>();
    private final Map<String, Long> lastAnswer = new HashMap<>();

    @AfterEach
    void close() {
        state.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void everyUrlIsDoneExactlyOnce(long randomSeed) throws IOException {
        Random random = new Random(randomSeed);
        open();
        seed = Seed.of(WebUrl.parse("http://host0.test/"), "test");
        frontier.addSeed(seed, seed.url().toString());
        added.add(seed.url().toString());
        commit();
        for (int step = 0; step < 6000; step++) {
            int choice = random.nextInt(1000);
            if (choice < 400) {
                add(random);
            } else if (choice < 700) {
                take();
            } else if (choice < 900) {
                giveBack(random);
            } else if (choice < 990) {
                now += random.nextInt(1500);
            } else if (choice < 999) {
                commit();
            } else {
                crash();
            }
        }
        while (!dispenser.isExhausted()) {
            take();
            giveBack(random);
            now += 400;
        }
        assertThat(done).hasSizeGreaterThan(300).isEqualTo(added);
        assertThat(frontier.queued()).isZero();
        commit();
        QueueControl control = new QueueControl(frontier, dispenser);
        assertThat(control.counts())
                .isEqualTo(
                        new Crawl.QueueCounts(0, 0, 0, 0, 0, 0, control.hosts().count()));
    }

    @Test
    void handsOutEmbedsThenPagesByPriorityThenGuesses() throws IOException {
        open();
        seed = Seed.of(WebUrl.parse("http://host.test/"), "test");
        frontier.addLabel(seed);
        queue("http://host.test/guess", Hop.GUESS, 0);
        queue("http://host.test/first", Hop.LINK, 0);
        queue("http://host.test/second", Hop.LINK, 0);
        queue("http://host.test/urgent", Hop.LINK, 5);
        queue("http://host.test/image", Hop.EMBED, 0);
        queue("http://host.test/second", Hop.EMBED, 0);
        List<String> order = new ArrayList<>();
        for (; !dispenser.isExhausted(); now += 2 * DELAY) {
            dispenser.poll().ifPresent(ticket -> {
                order.add(ticket.uri().url().path());
                answer(ticket, 200);
            });
        }
        assertThat(order).containsExactly("/image", "/second", "/urgent", "/first", "/guess");
    }

    @Test
    void hostsThatNeedNoGapStartSideBySideAndGoOnInBursts() throws IOException {
        open();
        Settings noGap = Settings.of(Map.of("politeness.min-delay", "0s", "politeness.max-delay", "0s"));
        dispenser.configure(noGap);
        seed = Seed.of(WebUrl.parse("http://a.test/"), "test");
        frontier.addLabel(seed);
        for (int page = 0; page < 600; page++) {
            queue("http://a.test/" + page, Hop.LINK, 0);
            queue("http://b.test/" + page, Hop.LINK, 0);
        }
        StringBuilder order = new StringBuilder();
        for (; !dispenser.isExhausted(); now++) {
            dispenser.poll().ifPresent(ticket -> {
                order.append(ticket.uri().url().host().charAt(0));
                dispenser.returns().done(ticket, new Visit(ticket.uri().candidate(), noGap, folder), _ -> {});
            });
        }
        assertThat(order.toString())
                .hasSize(1200)
                .startsWith("ab".repeat(8))
                .contains("a".repeat(64) + "b".repeat(64))
                .doesNotContain("a".repeat(65), "b".repeat(65));
    }

    private void open() throws IOException {
        state = new CrawlState(new StateFolder(folder.resolve("state")), folder, _ -> {});
        frontier = new Frontier(state, new SeedTable(state), () -> now, Purpose.CRAWL);
        dispenser = new Dispenser(frontier, _ -> {});
        dispenser.configure(SETTINGS);
        new QueueControl(frontier, dispenser).releaseHeld(true);
    }

    private void commit() {
        state.commit();
        committedAdded = Set.copyOf(added);
        committedDone = Set.copyOf(done);
    }

    private void crash() throws IOException {
        state.close();
        inFlight.clear();
        added = new HashSet<>(committedAdded);
        done = new HashSet<>(committedDone);
        now += 2 * DELAY;
        open();
    }

    private void add(Random random) {
        String url = "http://host" + random.nextInt(9) + ".test/" + random.nextInt(150);
        queue(url, List.of(Hop.LINK, Hop.LINK, Hop.EMBED, Hop.GUESS).get(random.nextInt(4)), random.nextInt(3));
        added.add(url);
    }

    private void queue(String url, Hop hop, int priority) {
        Candidate candidate = Candidate.of(seed)
                .follow(new Outlink(WebUrl.parse(url), hop, ""))
                .withPriority(priority);
        frontier.add(QueuedUri.unkeyed(candidate, 1));
    }

    private void take() {
        dispenser.poll().ifPresent(ticket -> {
            WebUrl url = ticket.uri().url();
            assertThat(inFlight)
                    .hasSizeLessThan(3)
                    .noneMatch(other -> other.uri().url().host().equals(url.host()));
            assertThat(now - lastAnswer.getOrDefault(url.host(), 0L)).isGreaterThanOrEqualTo(DELAY);
            assertThat(done).doesNotContain(url.toString());
            inFlight.add(ticket);
        });
    }

    private void giveBack(Random random) {
        if (inFlight.isEmpty()) {
            return;
        }
        Ticket ticket = inFlight.remove(random.nextInt(inFlight.size()));
        int choice = random.nextInt(20);
        if (choice == 0) {
            dispenser.returns().giveBack(ticket);
        } else if (answer(ticket, choice == 1 && ticket.attempts() == 1 ? 502 : 200)) {
            assertThat(done.add(ticket.uri().url().toString())).isTrue();
        }
    }

    /** Returns whether the URI is done. */
    private boolean answer(Ticket ticket, int status) {
        try (Visit visit = new Visit(ticket.uri().candidate(), SETTINGS, folder)) {
            visit.fetched(Captures.of(status, new byte[0]));
            lastAnswer.put(visit.url().host(), now);
            if (dispenser.returns().retry(ticket, visit)) {
                return false;
            }
            dispenser.returns().done(ticket, visit, _ -> {});
            return true;
        }
    }
}
