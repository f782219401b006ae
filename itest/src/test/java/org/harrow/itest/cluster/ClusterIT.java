package org.harrow.itest.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.cluster.GrowingWeb.HOSTS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.itest.ConcurrentTest;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.KafkaBroker;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.harrow.itest.console.ServedConsole;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceAccessMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Real workers and a real broker. */
@Order(0)
class ClusterIT {
    /** The test that restarts the broker has it to itself. */
    private static final String BROKER = "broker";

    @TempDir
    static Path shared;

    private static KafkaBroker broker;
    private static ServedConsole container;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrokerAndContainer() throws IOException {
        broker = new KafkaBroker(shared.resolve("broker"));
        container = new ServedConsole(shared, "--auth", ServedConsole.AUTH);
    }

    @AfterAll
    static void stopBrokerAndContainer() {
        broker.close();
        container.close();
    }

    @ConcurrentTest
    @ResourceLock(BROKER)
    void capturesWhatOneWorkerDoesThroughAKillAJoinAndAnOutage() throws IOException {
        Drip drip = new Drip();
        try (GrowingWeb web = new GrowingWeb();
                Site moved = Site.plain("127.0.12.1");
                Site slow = Site.plain("127.0.12.2").route("/long", drip);
                Workers workers = workers("faults")) {
            // The first site is in scope only by a seed's redirect, and the second by a seed that comes later.
            moved.route("/", Reply.redirect(301, web.sites().getFirst().url("/")));
            web.sites().getFirst().page("/", "/0");
            List<String> seeds = new ArrayList<>(web.seeds().subList(2, HOSTS));
            seeds.add(moved.url("/"));
            workers.start("a", seeds);
            workers.start("b", List.of());
            workers.start("c", List.of());
            for (String worker : List.of("a", "b", "c")) {
                workers.awaitPages(worker, 3);
            }
            List<String> late = List.of(web.seeds().get(1), slow.url("/long"));
            Files.move(Files.write(folder.resolve("late"), late), folder.resolve("c/action/late.seeds"));
            workers.await("all sites being crawled", web.progressEverywhere());

            workers.awaitPages("b", workers.pages("b").size() + 10);
            workers.process("b").kill();
            String doneEarly = workers.pages("b").getFirst();
            int fetches = Collections.frequency(web.requested(), doneEarly);
            workers.start("d", List.of());
            workers.awaitPages("d", 1);
            workers.await("the hosts of b being taken over", web.progressEverywhere());

            workers.await("a long fetch", drip::hasClient);
            broker.stop();
            for (String worker : List.of("a", "c", "d")) {
                workers.process(worker).awaitConsole("no word from Kafka");
            }
            workers.await("the long fetch being cut", () -> !drip.hasClient());
            drip.end();
            web.end();
            broker.start();
            for (String worker : List.of("a", "c", "d")) {
                workers.process(worker).expectExit(0);
            }

            List<String> requested = web.requested();
            // The killed worker returns to close its WARCs, and finds nothing left to do.
            workers.start("b", List.of()).expectExit(0);
            assertThat(web.requested()).hasSameSizeAs(requested);
            assertThat(requested).filteredOn(doneEarly::equals).hasSize(fetches);
            assertThat(web.shortestGap()).isGreaterThanOrEqualTo(Workers.DELAY);

            seeds.addAll(late);
            workers.launch("alone", seeds, "cluster.brokers=", "politeness.min-delay=0", "politeness.max-delay=0");
            assertThat(workers.awaitEnd("alone")).isEqualTo("exhausted");
            Set<String> together = new TreeSet<>(workers.captured("a", "b", "c", "d"));
            assertThat(together)
                    .containsAll(web.urls())
                    .containsAll(late)
                    .isEqualTo(new TreeSet<>(workers.captured("alone")));
        } finally {
            drip.end();
            broker.start();
        }
    }

    @ConcurrentTest
    @ResourceLock(value = BROKER, mode = ResourceAccessMode.READ)
    void isRunAsOneCrawlOverTlsAndMakesUpForALostArchive() throws IOException {
        try (GrowingWeb web = new GrowingWeb().withAdverts();
                Workers workers = guardedWorkers("operated", broker.login(KafkaBroker.PASSWORD))) {
            workers.start("b", web.seeds());
            workers.launch("a", web.seeds());
            workers.awaitPages("a", 1);
            workers.awaitPages("b", 1);
            workers.order("a", "pause", Map.of());
            workers.awaitState("a", "PAUSED");
            workers.await("b pausing", () -> workers.archive("b").jobLog().contains("PAUSED"));

            assertThat(workers.refusal("other", "scope.exclude=png", "cluster.new-scope=true"))
                    .contains("scope.exclude is [png] here and the default there");
            assertThat(workers.ask("a", "set", Map.of("key", "scope.type", "value", "host"))
                            .text())
                    .contains("all share one scope");
            workers.order("a", "exclude", Map.of("regex", "/advert"));
            String overview = HarrowProcess.warm(folder)
                    .run("cluster", "--json", "--out", "b")
                    .expectExit(0)
                    .out();
            assertThat(overview)
                    .contains("\"state\":\"paused\"", "\"running\":2", "\"partitions\":6", "\"lag\":", "/advert");
            Matcher lost = Pattern.compile("\\bb-[0-9a-f]{10}").matcher(overview);
            assertThat(lost.find()).isTrue();
            assertThat(workers.page("a", "/cluster"))
                    .contains("aria-current=\"page\">Cluster<", "id=\"all-running\">2<", "id=\"all-lag\">")
                    .containsPattern("id=\"all-pages\">[1-9]")
                    .containsPattern(lost.group() + "</td><td>(active|taking over)<")
                    .contains("<code>/advert</code>");

            long adverts = adverts(web);
            workers.order("a", "resume", Map.of());
            workers.await("all sites being crawled", web.progressEverywhere());
            assertThat(adverts(web)).isEqualTo(adverts);
            workers.order("a", "cluster-unexclude", Map.of("regex", "/advert"));
            workers.await("adverts again", () -> adverts(web) > adverts);
            workers.order("a", "exclude", Map.of("regex", "advert-"));
            workers.order("a", "stop", Map.of());
            assertThat(workers.awaitEnd("a")).isEqualTo("stopped");
            workers.process("b").expectExit(130);

            web.end();
            long advertsAtStop = adverts(web);
            assertThat(workers.archive("b").warcs())
                    .isNotEmpty()
                    .allMatch(warc -> warc.toString().contains(lost.group()));
            assertThat(workers.ask("a", "cluster-requeue", Map.of("worker", lost.group()))
                            .text())
                    .containsPattern("Requeued [1-9]");
            workers.launch("a", List.of());
            assertThat(workers.awaitEnd("a")).isEqualTo("exhausted");
            assertThat(workers.captured("a")).containsAll(web.urls());
            assertThat(adverts(web)).as("an exclusion outlasts a restart").isEqualTo(advertsAtStop);
            workers.archive("a").validate();
        }
    }

    @ConcurrentTest
    @ResourceLock(value = BROKER, mode = ResourceAccessMode.READ)
    void goesOnWhenAWorkerLeavesAndCountsItsPagesTowardsTheLimits() throws IOException {
        int limit = HOSTS * 4;
        try (GrowingWeb web = new GrowingWeb();
                Workers workers = workers("limited", "limits.pages-per-host=2")) {
            List<String> seeds = new ArrayList<>(web.seeds());
            seeds.add(seeds.getFirst().replace("://", "://user:hidden@"));
            workers.start("a", seeds, "frontier.wait-for-seeds=true").awaitConsole("would store its password in Kafka");
            workers.awaitPages("a", HOSTS * 2);
            workers.launch("b", List.of());
            workers.awaitState("b", "RUNNING");
            workers.process("a").signal("TERM");
            workers.process("a").expectExit(130);
            assertThat(workers.awaitEnd("b")).isEqualTo("exhausted");
            assertThat(workers.pages("b"))
                    .as("pages beyond the budgets that a had spent")
                    .isEmpty();

            workers.launch(
                    "b",
                    List.of(),
                    "limits.pages-per-host=0",
                    "limits.max-pages=" + limit,
                    "scope.exclude=png",
                    "cluster.new-scope=true");
            assertThat(workers.awaitEnd("b")).isEqualTo("page limit");
            assertThat(workers.pages("b")).hasSize(limit - HOSTS * 2).doesNotContainAnyElementsOf(workers.pages("a"));
            assertThat(workers.captured("b")).noneMatch(url -> url.endsWith(".png"));
            assertThat(workers.refusal("outdated")).contains("scope.exclude is the default here and [png] there");
        }
    }

    @ConcurrentTest
    @ResourceLock(value = BROKER, mode = ResourceAccessMode.READ)
    void endsEverywhereAtOneWorkersLimitAndKeepsACrawlDelayAcrossATakeover() throws IOException {
        try (GrowingWeb web = new GrowingWeb();
                Site slow = Site.plain("127.0.12.1")
                        .page("/", "/next")
                        .route("/robots.txt", Reply.of("text/plain", "User-agent: *\nCrawl-delay: 300\n"));
                Workers workers = workers("capped", "services.disable=extract-favicon")) {
            List<String> seeds = new ArrayList<>(web.seeds());
            seeds.add(slow.url("/"));
            workers.launch("a", seeds);
            workers.await(
                    "a page under the Crawl-delay",
                    () -> workers.archive("a").crawlLog().stream()
                            .anyMatch(line -> line.url().equals(slow.url("/"))));
            workers.launch("b", List.of());
            workers.awaitPages("b", 1);
            int limit = workers.pages("a").size() + workers.pages("b").size() + HOSTS;
            workers.order("a", "set", Map.of("key", "limits.max-pages", "value", String.valueOf(limit)));
            assertThat(List.of(workers.awaitEnd("a"), workers.awaitEnd("b"))).containsOnly("page limit");
            assertThat(workers.pages("a").size() + workers.pages("b").size()).isGreaterThanOrEqualTo(limit);

            workers.launch("b", List.of());
            workers.await("b taking all hosts over", web.progressEverywhere());
            workers.await(
                    "b listing the slow host's queue",
                    () -> workers.ask("b", "queues", Map.of()).text().contains("127.0.12.1:" + slow.port()));
            assertThat(slow.requested()).containsExactly("/robots.txt", "/");

            workers.launch("c", List.of());
            workers.awaitPages("c", 1);
            workers.order("b", "set", Map.of("key", "limits.max-time", "value", "1s"));
            assertThat(List.of(workers.awaitEnd("b"), workers.awaitEnd("c"))).containsOnly("time limit");
        }
    }

    @ConcurrentTest
    @ResourceLock(value = BROKER, mode = ResourceAccessMode.READ)
    void aWorkerWithAllTheHostsHandsSomeOn() throws IOException {
        List<Site> sites = new ArrayList<>();
        Drip drip = new Drip();
        try (Workers workers = workers("uneven", "frontier.concurrency=1")) {
            workers.launch("a", List.of());
            workers.launch("b", List.of());
            workers.await(
                    "even shares",
                    () -> activePartitions(workers, "a").size() == 3
                            && activePartitions(workers, "b").size() == 3);
            List<String> seeds = new ArrayList<>();
            for (int partition : activePartitions(workers, "a")) {
                for (int twin = 0; twin < 2; twin++) {
                    sites.add(GrowingWeb.siteIn(partition, "127.0.13." + (sites.size() + 1))
                            .route("/0", drip));
                    seeds.add(sites.getLast().url("/0"));
                }
            }
            workers.order("a", "add-seeds", Map.of("url", seeds.getFirst(), "more", seeds.subList(1, seeds.size())));

            workers.await(
                    "b taking a partition over",
                    () -> activePartitions(workers, "a").size() < 3
                            && !workers.archive("b").crawlLog().isEmpty());
            drip.end();
            assertThat(List.of(workers.awaitEnd("a"), workers.awaitEnd("b"))).containsOnly("exhausted");
            assertThat(workers.pages("b")).isNotEmpty();
            assertThat(workers.captured("a", "b")).containsAll(seeds);
        } finally {
            drip.end();
            sites.forEach(Site::close);
        }
    }

    @ConcurrentTest
    @ResourceLock(value = BROKER, mode = ResourceAccessMode.READ)
    void namesWhatIsWrongWithTheCall() throws IOException {
        try (Workers workers = workers("unnamed")) {
            assertThat(workers.refusal("a", "name=")).contains("--name");
        }
        try (Workers workers = guardedWorkers("mistyped", broker.login("guessed"))) {
            assertThat(workers.start("a", List.of()).expectExit(2).console())
                    .contains("Authentication failed")
                    .doesNotContain("guessed", "\tat ");
        }
        String login = broker.login(KafkaBroker.PASSWORD);
        try (Workers workers = guardedWorkers("untrusted", login.replaceAll("ssl.truststore.*", ""))) {
            assertThat(workers.refusal("a")).contains("SSL handshake failed", "certification path");
        }
        try (Workers workers = guardedWorkers("misplaced", login.replace(".p12", ".missing"))) {
            assertThat(workers.refusal("a")).contains("Failed to load SSL keystore", "broker.missing");
        }
    }

    @ConcurrentTest
    void loadsNothingOfKafkaWithoutTheOption() throws IOException {
        try (Site site = Site.plain().page("/")) {
            HarrowProcess.in(folder)
                    .javaOption("-Xlog:class+load:file=classes.txt")
                    .run("crawl", site.url("/"), "--out", "job", "--delay", "0")
                    .expectExit(0);
        }
        assertThat(Files.readAllLines(folder.resolve("classes.txt")))
                .anyMatch(line -> line.contains(" org.harrow.engine."))
                .noneMatch(line -> line.contains(" org.apache.kafka."));
    }

    private Workers workers(String name, String... settings) {
        return new Workers(folder, container, broker.address(), name, settings);
    }

    private Workers guardedWorkers(String name, String login) throws IOException {
        Path file = Files.writeString(folder.resolve(name + ".properties"), login);
        return new Workers(folder, container, broker.guardedAddress(), name, "cluster.client-file=" + file);
    }

    private static long adverts(GrowingWeb web) {
        return web.requested().stream().filter(url -> url.contains("/advert")).count();
    }

    private static List<Integer> activePartitions(Workers workers, String worker) {
        return Pattern.compile("\"partition\":\\s*(\\d+),\\s*\"worker\":\\s*\"uneven" + worker
                        + "-\\w+\",\\s*\"state\":\\s*\"active\"")
                .matcher(workers.ask("a", "cluster", Map.of("partitions", true)).text())
                .results()
                .map(row -> Integer.parseInt(row.group(1)))
                .toList();
    }
}
