package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetriesIT {
    private static final List<String> PAGES =
            IntStream.range(0, 20).mapToObj(number -> "/p" + number).toList();

    @TempDir
    Path folder;

    @Test
    void retryAfterHoldsBackTheWholeHostAndABrokenUrlHoldsBackNobody() throws IOException {
        AtomicBoolean refused = new AtomicBoolean();
        try (Site site = Site.plain().page("/", "/busy", "/broken", "/after").page("/after")) {
            site.route("/broken", Reply.status(502));
            site.route(
                    "/busy",
                    exchange -> (refused.getAndSet(true)
                                    ? Reply.html("ok")
                                    : Reply.status(429).withHeader("Retry-After", "2"))
                            .handle(exchange));
            start(List.of(site.url("/"))).expectExit(0);

            List<Site.Request> requests = site.requests();
            int first = site.requested().indexOf("/busy");
            assertThat(Duration.between(
                            requests.get(first).time(), requests.get(first + 1).time()))
                    .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
            assertThat(archive().logged(site.url("/busy")).annotations()).contains("2t");
            assertThat(archive().logged(site.url("/broken")).status()).isEqualTo(502);
            assertThat(archive().logged(site.url("/after")).status()).isEqualTo(200);
            archive().validate();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 502})
    void aHostThatRefusesEverythingIsParkedWithItsQueue(int refusal) throws IOException {
        AtomicInteger allowed = new AtomicInteger(8);
        try (Site site = Site.plain()
                .otherwise(exchange ->
                        (allowed.decrementAndGet() < 0 ? Reply.status(refusal) : index()).handle(exchange))) {
            assertThat(start(List.of(site.url("/")), "--set", "retries.park=[100ms]")
                            .expectExit(3)
                            .out())
                    .contains("is parked with");
            allowed.set(1000);
            start(List.of(site.url("/"))).expectExit(0);
            assertAllCaptured(site);
        }
    }

    @Test
    void aHostThatNeverAnswersIsGivenUpAsAWhole() throws IOException {
        Site dead = Site.plain("127.0.4.1");
        dead.close();
        List<String> seeds = PAGES.stream().map(dead::url).toList();
        assertThat(start(seeds).expectExit(3).out()).contains("20 of 20 seeds not captured", "the host never answered");
        assertThat(archive().crawlLog())
                .filteredOn(line -> seeds.contains(line.url()))
                .hasSize(20)
                .allMatch(line -> line.status() == -2);
    }

    @Test
    void anOutageOfAllHostsHoldsTheJobAndLosesNothing() throws IOException {
        AtomicBoolean down = new AtomicBoolean();
        AtomicBoolean over = new AtomicBoolean();
        HttpHandler network = exchange -> {
            down.compareAndSet(false, exchange.getRequestURI().getPath().equals("/p9"));
            if (down.get() && !over.get()) {
                exchange.close();
            } else {
                index().handle(exchange);
            }
        };
        List<Site> sites = new ArrayList<>();
        try {
            for (int host = 1; host <= 8; host++) {
                sites.add(Site.plain("127.0.4." + host).otherwise(network));
            }
            // Two hosts wait their turn, so the outage meets hosts that have never answered too.
            try (HarrowProcess harrow =
                    start(sites.stream().map(site -> site.url("/")).toList(), "--set", "frontier.active-hosts=6")) {
                harrow.awaitConsole("the network seems to be down");
                over.set(true);
                harrow.expectExit(0);
            }
            for (Site site : sites) {
                assertAllCaptured(site);
            }
        } finally {
            sites.forEach(Site::close);
        }
    }

    @Test
    void aHostThatIsDownForAWhileLosesNothing() throws IOException {
        AtomicBoolean down = new AtomicBoolean(true);
        try (Site site = Site.plain()) {
            site.otherwise(exchange -> {
                if (down.get() && site.requested().contains("/p5")) {
                    exchange.close();
                } else {
                    index().handle(exchange);
                }
            });
            try (HarrowProcess harrow = start(List.of(site.url("/")), "--set", "retries.park=[1s, 1s, 1m]")) {
                harrow.awaitConsole("is parked for 1s");
                down.set(false);
                harrow.expectExit(0);
            }
            assertAllCaptured(site);
        }
    }

    private void assertAllCaptured(Site site) throws IOException {
        assertThat(archive().crawlLog().stream()
                        .filter(line -> line.status() == 200)
                        .map(CrawlLogLine::url))
                .containsAll(PAGES.stream().map(site::url).toList());
    }

    private static Reply index() {
        return Reply.html(
                PAGES.stream().map(page -> "<a href=" + page + ">page</a>").collect(Collectors.joining()));
    }

    private HarrowProcess start(List<String> seeds, String... options) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("crawl", "--out", "job", "--delay", "0", "--set", "retries.backoff=20ms"));
        arguments.addAll(seeds);
        arguments.addAll(List.of(options));
        return HarrowProcess.warm(folder).start(arguments.toArray());
    }

    private Archive archive() {
        return Archive.of(folder.resolve("job"));
    }
}
