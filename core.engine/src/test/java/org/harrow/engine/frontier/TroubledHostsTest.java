package org.harrow.engine.frontier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.StateFolder;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dead hosts, probes and outages, on a clock that the test turns. */
class TroubledHostsTest {
    private static final Seed SEED = Seed.of(WebUrl.parse("http://site.test/"), "test");

    @TempDir
    Path folder;

    private long now = 1_000_000;
    private Settings settings = Settings.of(Map.of());
    private CrawlState state;
    private Frontier frontier;
    private Dispenser dispenser;
    private final Set<String> dead = new HashSet<>();
    private final List<String> done = new ArrayList<>();
    private int status = 200;

    @BeforeEach
    void open() throws IOException {
        state = new CrawlState(new StateFolder(folder.resolve("state")), folder, _ -> {});
        frontier = new Frontier(state, new SeedTable(state), () -> now, Purpose.CRAWL);
        dispenser = new Dispenser(frontier, _ -> {});
        dispenser.configure(settings);
        frontier.addLabel(SEED);
    }

    @AfterEach
    void close() {
        state.close();
    }

    @Test
    void aDeadEmbedHostIsGivenUpWhileThePageLimitHoldsTheOnlyLiveOne() {
        set("limits.max-pages", "1");
        queue("http://site.test/1", Hop.LINK);
        queue("http://site.test/2", Hop.LINK);
        crawlFor(5);
        queueOnDeadHost("gone.test");
        crawlFor(20);
        assertThat(done).contains("http://gone.test/").doesNotContain("http://site.test/2");
        assertThat(dispenser.isAtPageLimit()).isTrue();
    }

    @Test
    void aDeadHostIsGivenUpWhenTheOnlyLiveOneHasALongGap() {
        set("politeness.min-delay", "40s");
        queue("http://site.test/1", Hop.LINK);
        crawlFor(1);
        queueOnDeadHost("gone.test");
        crawlFor(90);
        assertThat(done).contains("http://gone.test/");
        assertThat(frontier.parkedHosts()).isZero();
    }

    @Test
    void theDeathOfTheHostThatAnsweredLastIsNoOutage() {
        queue("http://site.test/", Hop.LINK);
        crawlFor(2);
        queue("http://last.test/1", Hop.LINK);
        crawlFor(2);
        List.of("last.test", "a.test", "b.test", "c.test", "d.test").forEach(this::queueOnDeadHost);
        crawlFor(3600);
        assertThat(dispenser.isExhausted()).isTrue();
        assertThat(frontier.parkedHosts()).isOne();
    }

    @Test
    void aUriInFlightIsNotDroppedWhileAProbeWaitsBehindIt() {
        status = 403;
        for (int page = 1; page <= 6; page++) {
            queue("http://site.test/" + page, Hop.LINK);
        }
        while (done.size() < 3) {
            step();
        }
        now += 2000;
        Ticket fourth = dispenser.poll().orElseThrow();
        try (Visit visit = visit(fourth)) {
            assertThat(dispenser.returns().retry(fourth, visit)).isFalse();
            QueueControl control = new QueueControl(frontier, dispenser);
            assertThat(control.drop(_ -> true, fourth.uri()::equals, false, _ -> {})
                            .count())
                    .isZero();
            dispenser.returns().done(fourth, visit, _ -> {});
        }
        assertThat(frontier.queued()).isEqualTo(2);
    }

    private void set(String key, String value) {
        settings = settings.with(Map.of(key, value));
        dispenser.configure(settings);
    }

    private void queueOnDeadHost(String host) {
        dead.add(host);
        queue("http://" + host + "/", Hop.EMBED);
    }

    private void queue(String url, Hop hop) {
        frontier.add(QueuedUri.unkeyed(Candidate.of(SEED).follow(new Outlink(WebUrl.parse(url), hop, "")), 1));
    }

    private void crawlFor(int seconds) {
        for (long end = now + seconds * 1000L; now < end; ) {
            step();
        }
    }

    private void step() {
        dispenser.poll().ifPresent(ticket -> {
            try (Visit visit = visit(ticket)) {
                if (!dispenser.returns().retry(ticket, visit)) {
                    dispenser.returns().done(ticket, visit, _ -> {});
                    done.add(visit.url().toString());
                }
            }
        });
        now += 100;
    }

    private Visit visit(Ticket ticket) {
        Visit visit = new Visit(ticket.uri().candidate(), settings, folder);
        if (dead.contains(visit.url().host())) {
            visit.missForNow(Status.CONNECT_FAILED, "refused");
        } else {
            visit.fetched(Captures.of(status, new byte[0]));
        }
        return visit;
    }
}
