package org.harrow.itest.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.KafkaBroker;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real workers and a real broker. The sites' ports decide the partitions, so there are enough sites for all to get some. */
class ClusterIT {
    private static final int HOSTS = 48;

    @TempDir
    static Path brokerFolder;

    private static KafkaBroker broker;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBroker() throws IOException {
        broker = new KafkaBroker(brokerFolder);
    }

    @BeforeEach
    void restartBrokerAfterAFailure() throws IOException {
        broker.start();
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void capturesWhatOneWorkerDoesThroughAKillAJoinAndAnOutage() throws IOException {
        try (GrowingWeb web = new GrowingWeb(HOSTS);
                Site moved = Site.plain("127.0.12.1");
                Workers workers = new Workers(folder, broker.address(), "faults")) {
            // The first site is in scope only by a seed's redirect, and the second by a seed that comes later.
            moved.route("/", Reply.redirect(301, web.sites().getFirst().url("/")));
            web.sites().getFirst().page("/", "/0");
            List<String> seeds = new ArrayList<>(web.seeds().subList(2, HOSTS));
            seeds.add(moved.url("/"));
            workers.start("a", seeds);
            workers.start("b", List.of());
            workers.start("c", List.of());
            for (String worker : List.of("a", "b", "c")) {
                workers.awaitPages(worker, 10);
            }
            Files.move(
                    Files.writeString(folder.resolve("late"), web.seeds().get(1) + "\n"),
                    folder.resolve("c/action/late.seeds"));
            workers.get("a").await("all sites being crawled", web.progressEverywhere());

            workers.awaitPages("b", workers.pages("b").size() + 60);
            workers.get("b").kill();
            String doneEarly = workers.pages("b").getFirst();
            int fetches = Collections.frequency(web.requested(), doneEarly);
            workers.start("d", List.of());
            workers.awaitPages("d", 1);
            workers.get("a").await("the hosts of b being taken over", web.progressEverywhere());

            broker.stop();
            for (String worker : List.of("a", "c", "d")) {
                workers.get(worker).awaitConsole("no word from Kafka");
            }
            web.end();
            broker.start();
            for (String worker : List.of("a", "c", "d")) {
                workers.get(worker).expectExit(0);
            }
            List<String> requested = web.requested();
            // The killed worker returns to close its WARCs, and finds nothing left to do.
            workers.start("b", List.of()).expectExit(0);

            assertThat(web.requested()).hasSameSizeAs(requested);
            assertThat(requested).filteredOn(doneEarly::equals).hasSize(fetches);
            assertThat(web.shortestGap()).isGreaterThanOrEqualTo(Workers.DELAY);
            seeds.add(web.seeds().get(1));
            Files.write(folder.resolve("seeds.txt"), seeds);
            HarrowProcess.in(folder)
                    .run("crawl", "--seeds", "seeds.txt", "--out", "alone", "--delay", "0", "--set", "traps.allow=.")
                    .expectExit(0);
            Set<String> together = new TreeSet<>(workers.captured("a", "b", "c", "d"));
            assertThat(together).containsAll(web.urls()).isEqualTo(new TreeSet<>(workers.captured("alone")));
        }
    }

    @Test
    void isRunAsOneCrawlAndMakesUpForALostArchive() throws IOException {
        Path login = Files.writeString(
                folder.resolve("client.properties"), KafkaBroker.LOGIN.formatted(KafkaBroker.PASSWORD));
        try (GrowingWeb web = new GrowingWeb(HOSTS);
                Workers workers = new Workers(
                        folder, broker.guardedAddress(), "operated", "--set", "cluster.client-file=" + login)) {
            workers.start("a", web.seeds());
            workers.start("b", web.seeds());
            workers.awaitPages("a", 1);
            workers.awaitPages("b", 1);

            workers.ask("a", "pause").expectExit(0);
            workers.get("b").awaitConsole("Paused");
            assertThat(workers.start("other", List.of("--exclude", "png"))
                            .expectExit(2)
                            .console())
                    .contains("scope.exclude is [png] here and the default there");
            assertThat(workers.ask("b", "exclude", "png").expectExit(2).console())
                    .contains("all share one scope");
            String overview =
                    workers.ask("b", "cluster", "--json").expectExit(0).out();
            assertThat(overview).contains("\"state\":\"paused\"", "\"running\":2", "\"partitions\":6", "\"lag\":");
            Matcher lost = Pattern.compile("b-[0-9a-f]{10}").matcher(overview);
            assertThat(lost.find()).isTrue();

            workers.ask("b", "resume").expectExit(0);
            workers.awaitPages("a", workers.pages("a").size() + 1);
            workers.ask("a", "stop").expectExit(0);
            workers.get("a").expectExit(130);
            workers.get("b").expectExit(130);
            web.end();
            assertThat(workers.archive("b").warcs())
                    .isNotEmpty()
                    .allMatch(warc -> warc.toString().contains(lost.group()));

            assertThat(workers.ask("a", "cluster-requeue", lost.group())
                            .expectExit(0)
                            .out())
                    .containsPattern("Requeued [1-9]");
            workers.start("a", List.of()).expectExit(0);
            assertThat(workers.captured("a")).containsAll(web.urls());
            workers.archive("a").validate();
        }
    }

    @Test
    void goesOnWhenAWorkerLeavesAndCountsItsPagesTowardsTheLimits() throws IOException {
        int limit = HOSTS * 4;
        try (GrowingWeb web = new GrowingWeb(HOSTS);
                Workers workers =
                        new Workers(folder, broker.address(), "limited", "--set", "limits.pages-per-host=2")) {
            workers.start(
                    "a",
                    Stream.concat(web.seeds().stream(), Stream.of("--set", "frontier.wait-for-seeds=true"))
                            .toList());
            workers.awaitPages("a", HOSTS * 2);
            workers.start("b", List.of()).awaitConsole("Crawling into");
            workers.get("a").signal("TERM");
            workers.get("a").expectExit(130);
            workers.get("b").expectExit(0);
            assertThat(workers.pages("b"))
                    .as("pages beyond the budgets that a had spent")
                    .isEmpty();

            workers.start("b", List.of("--set", "limits.pages-per-host=0", "--max-pages", String.valueOf(limit)))
                    .expectExit(0);
            assertThat(workers.archive("b").jobLog()).contains("Ended: page limit");
            assertThat(workers.pages("b")).hasSize(limit - HOSTS * 2).doesNotContainAnyElementsOf(workers.pages("a"));
        }
    }

    @Test
    void endsEverywhereAtOneWorkersPageLimit() throws IOException {
        try (GrowingWeb web = new GrowingWeb(HOSTS);
                Workers workers = new Workers(folder, broker.address(), "capped")) {
            workers.start("a", web.seeds());
            workers.start("b", List.of());
            workers.awaitPages("a", 1);
            workers.awaitPages("b", 1);
            int limit = workers.pages("a").size() + workers.pages("b").size() + HOSTS;
            workers.ask("a", "set", "limits.max-pages", String.valueOf(limit)).expectExit(0);
            for (String worker : List.of("a", "b")) {
                workers.get(worker).expectExit(0);
                assertThat(workers.archive(worker).jobLog()).contains("Ended: page limit");
            }
            assertThat(workers.pages("a").size() + workers.pages("b").size()).isGreaterThanOrEqualTo(limit);
        }
    }

    @Test
    void namesWhatIsWrongWithTheCall() throws IOException {
        assertThat(HarrowProcess.in(folder)
                        .run("crawl", "--cluster", broker.address(), "--out", "job")
                        .expectExit(2)
                        .console())
                .contains("--name");
        Path login = Files.writeString(folder.resolve("client.properties"), KafkaBroker.LOGIN.formatted("mistyped"));
        try (Workers workers =
                new Workers(folder, broker.guardedAddress(), "refused", "--set", "cluster.client-file=" + login)) {
            assertThat(workers.start("a", List.of()).expectExit(2).console())
                    .contains("Authentication failed")
                    .doesNotContain("mistyped", "\tat ");
        }
    }

    @Test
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
}
