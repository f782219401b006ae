package org.harrow.cluster.broker;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.harrow.cluster.wire.Notice;
import org.harrow.cluster.wire.NoticeFormat;

/** What the control topic says, up to the last message read. For one thread. */
public final class Roster {
    /** Workers report twice a second, so a longer silence of all is an outage, which is held against none. */
    private static final long LONGEST_STEP_MILLIS = 1000;

    /** A notice, and its place in the topic. */
    public record Posted<T extends Notice>(T notice, long offset) {}

    private final Map<String, Notice.Report> reports = new TreeMap<>();
    private final Map<String, Long> heardAt = new HashMap<>();
    private final Map<Integer, Integer> hosts = new HashMap<>();
    private final Set<String> exclusions = new TreeSet<>();
    private Optional<Notice.Terms> terms = Optional.empty();
    private Optional<Posted<Notice.Pause>> pause = Optional.empty();
    private Optional<Posted<Notice.End>> end = Optional.empty();
    private long lastTimestamp;
    private long clock;

    public void read(List<ConsumerRecord<String, byte[]>> messages) {
        messages.forEach(message -> add(NoticeFormat.decode(message), message.offset(), message.timestamp()));
    }

    /** {@code timestamp} is by the brokers' clock, so the workers' clocks need not agree. */
    void add(Notice notice, long offset, long timestamp) {
        clock += Math.clamp(timestamp - lastTimestamp, 0, LONGEST_STEP_MILLIS);
        lastTimestamp = timestamp;
        switch (notice) {
            case Notice.Terms proposed ->
                terms = proposed.replaces() || terms.isEmpty() ? Optional.of(proposed) : terms;
            case Notice.Pause switched -> pause = Optional.of(new Posted<>(switched, offset));
            case Notice.Exclusion(String pattern, boolean inForce) -> {
                var _ = inForce ? exclusions.add(pattern) : exclusions.remove(pattern);
            }
            case Notice.End ending -> {
                end = Optional.of(new Posted<>(ending, offset));
                pause = Optional.empty();
            }
            case Notice.Report report -> {
                reports.put(report.worker(), report);
                heardAt.put(report.worker(), clock);
                report.claims().stream()
                        .filter(Notice.Claim::active)
                        .forEach(claim -> hosts.put(claim.partition(), claim.hosts()));
            }
        }
    }

    public Optional<Notice.Terms> terms() {
        return terms;
    }

    /** The patterns that the operator has excluded while the crawl ran. */
    public List<String> exclusions() {
        return List.copyOf(exclusions);
    }

    /** How many of the partition's hosts had work when it was last fetched from. */
    public int hosts(int partition) {
        return hosts.getOrDefault(partition, 0);
    }

    /** The longest that the crawl is known to have run. */
    public Duration elapsed() {
        return Duration.ofMillis(reports().stream()
                .mapToLong(report -> report.totals().elapsedMillis())
                .max()
                .orElse(0));
    }

    /** The last pause or resumption since the crawl last ended. */
    public Optional<Posted<Notice.Pause>> pause() {
        return pause;
    }

    public boolean isPaused() {
        return pause.filter(last -> last.notice().paused()).isPresent();
    }

    public Optional<Posted<Notice.End>> end() {
        return end;
    }

    /** The last report of every worker that the crawl has had, by name. */
    public Collection<Notice.Report> reports() {
        return reports.values();
    }

    public long sum(ToLongFunction<Notice.Totals> figure) {
        return reports().stream().map(Notice.Report::totals).mapToLong(figure).sum();
    }

    /** The workers that have neither left nor been silent for that long. */
    public List<Notice.Report> present(Duration silence) {
        return reports().stream()
                .filter(report -> report.activity() != Notice.Activity.LEFT
                        && clock - heardAt.getOrDefault(report.worker(), 0L) < silence.toMillis())
                .toList();
    }

    /**
     * Whether the crawl has run dry. An idle worker wakes only for a message past its claim, so if the ends were asked for
     * after the reports were read, and each is where an idle worker left off, none has woken and none will.
     *
     * @param ends of the links' partitions
     */
    public static boolean isDry(List<Notice.Report> present, Map<TopicPartition, Long> ends) {
        Map<Integer, Long> read = present.stream()
                .flatMap(report -> report.claims().stream())
                .filter(Notice.Claim::active)
                .collect(Collectors.toMap(Notice.Claim::partition, Notice.Claim::offset, Math::min));
        // Before the first seed there is nothing to be done with.
        return ends.values().stream().anyMatch(end -> end > 0)
                && present.stream().allMatch(report -> report.activity() == Notice.Activity.IDLE)
                && ends.entrySet().stream()
                        .allMatch(end ->
                                end.getValue().equals(read.get(end.getKey().partition())));
    }
}
