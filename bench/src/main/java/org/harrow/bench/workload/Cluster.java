package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.harrow.api.settings.Settings;
import org.harrow.bench.crawler.Harvest;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.web.GeneratedWeb;
import org.harrow.bench.web.LinkedSites;
import org.harrow.bench.web.Pace;
import org.harrow.cluster.ClusterSettings;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Topics;
import org.harrow.cluster.wire.Batch;
import org.harrow.itest.KafkaBroker;
import org.harrow.testkit.internal.Folders;

/** One worker against three, each with a fixed number of connections to slow hosts; and what passes through Kafka. */
final class Cluster implements Workload {
    private static final int HOSTS = 600;
    private static final int PAGES_PER_HOST = 100;
    private static final int CONNECTIONS = 32;
    private static final int PARTITIONS = ClusterSettings.PARTITIONS.defaultValue();
    private static final Duration LATENCY = Duration.ofMillis(200);
    private static final Duration DELAY = Duration.ofMillis(100);
    private static final String ONE = "1 worker";
    private static final String THREE = "3 workers";

    @Override
    public void run(Trial trial, Report report) throws IOException {
        try (KafkaBroker broker = new KafkaBroker(trial.fresh("kafka"))) {
            for (int run = 0; run < trial.runs(); run++) {
                crawl(trial, broker, 1, "one-" + run, report);
                crawl(trial, broker, 3, "three-" + run, report);
            }
        }
        report.note("Three workers are " + Report.number(report.median(ONE, "Wall s") / report.median(THREE, "Wall s"))
                + " times as fast as one, and "
                + Report.number(report.median(ONE, "Fetching s") / report.median(THREE, "Fetching s"))
                + " times from the first request to the last.");
    }

    private static void crawl(Trial trial, KafkaBroker broker, int count, String name, Report report)
            throws IOException {
        String row = count == 1 ? ONE : THREE;
        Path folder = trial.fresh(row);
        LinkedSites sites = new LinkedSites(Math.max(3, trial.scaled(PAGES_PER_HOST)));
        List<Timed> workers = new ArrayList<>();
        try (GeneratedWeb web = new GeneratedWeb(HOSTS, sites, LATENCY)) {
            sites.servedAt(web.seeds());
            Path seeds = Files.write(folder.resolve("seeds.txt"), web.seeds());
            long start = System.nanoTime();
            for (int worker = 0; worker < count; worker++) {
                List<Object> options = new ArrayList<>(List.of(
                        "--cluster",
                        broker.address(),
                        "--name",
                        name,
                        "--delay",
                        DELAY.toMillis() + "ms",
                        "--set",
                        "frontier.concurrency=" + CONNECTIONS));
                options.addAll(worker == 0 ? List.of("--seeds", seeds) : List.of());
                workers.add(
                        trial.harrow().startCrawl(Files.createDirectory(folder.resolve("worker" + worker)), options));
            }
            double cpu = 0;
            for (Timed worker : workers) {
                cpu += worker.finish(0).cpuSeconds();
            }
            report.add(row, "Wall s", (System.nanoTime() - start) / 1e9);
            report.add(row, "CPU s", cpu);
            judge(web, Harvest.in(folder), row, report);
            weigh(broker, name, web.pages().orElseThrow(), row, report);
        } finally {
            workers.forEach(Timed::close);
        }
    }

    private static void judge(GeneratedWeb web, Harvest harvest, String row, Report report) {
        long first = web.paces().stream().mapToLong(Pace::firstRequest).min().orElseThrow();
        long last = web.paces().stream().mapToLong(Pace::lastRequest).max().orElseThrow();
        long shortest = web.paces().stream().mapToLong(Pace::shortestGap).min().orElseThrow();
        report.add(row, "Fetching s", (last - first) / 1e9);
        report.add(row, "Pages", harvest.pages().size());
        report.add(row, "Shortest gap ms", shortest / 1e6);
        report.check(
                harvest.pages().size() == web.pages().orElseThrow(),
                row + " captured only " + harvest.pages().size() + " pages");
        report.check(shortest >= DELAY.toNanos(), row + ": a gap was only " + shortest / 1e6 + " ms");
    }

    /** Counts what the broker has stored, for each page. */
    private static void weigh(KafkaBroker broker, String name, long pages, String row, Report report)
            throws IOException {
        try (Brokers brokers =
                new Brokers(Settings.of(Map.of("cluster.brokers", broker.address(), "name", name)), broker.data())) {
            Topics topics = brokers.topics();
            Map<String, List<TopicPartition>> kinds = new LinkedHashMap<>();
            kinds.put("links", topics.allLinks(PARTITIONS));
            kinds.put(
                    "done",
                    IntStream.range(0, PARTITIONS).mapToObj(topics::done).toList());
            kinds.put("scope", List.of(topics.scope()));
            kinds.put("control", List.of(topics.control()));
            for (Map.Entry<String, List<TopicPartition>> kind : kinds.entrySet()) {
                double messages = 0;
                double bytes = 0;
                Map<TopicPartition, Long> ends = brokers.ends(kind.getValue(), Brokers.FIRST_CONTACT);
                for (Map.Entry<TopicPartition, Long> end : ends.entrySet()) {
                    messages += end.getValue();
                    bytes += logBytes(broker.data().resolve(end.getKey().toString()));
                }
                double entries = ends.containsKey(topics.control()) ? messages : entries(brokers, ends);
                String part = row + ", " + kind.getKey();
                report.add(part, "Entries a page", entries / pages);
                report.add(part, "Messages a page", messages / pages);
                report.add(part, "Bytes a page", bytes / pages);
            }
        }
    }

    private static long logBytes(Path partition) throws IOException {
        return Folders.files(partition).stream()
                .filter(file -> file.toString().endsWith(".log"))
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static long entries(Brokers brokers, Map<TopicPartition, Long> ends) {
        long count = 0;
        try (KafkaConsumer<String, byte[]> reader = brokers.reader()) {
            reader.assign(ends.keySet());
            ends.keySet().forEach(partition -> reader.seek(partition, 0));
            for (long left = ends.values().stream().mapToLong(end -> end).sum(); left > 0; ) {
                ConsumerRecords<String, byte[]> messages = reader.poll(Brokers.FIRST_CONTACT);
                if (messages.isEmpty()) {
                    throw new IllegalStateException("the broker holds back " + left + " messages");
                }
                left -= messages.count();
                for (ConsumerRecord<String, byte[]> message : messages) {
                    count += Batch.decode(message).news().size();
                }
            }
        }
        return count;
    }
}
