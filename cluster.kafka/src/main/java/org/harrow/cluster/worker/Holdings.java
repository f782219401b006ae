package org.harrow.cluster.worker;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.broker.Topics;
import org.harrow.cluster.wire.Notice;

/**
 * The partitions that the group gives this worker: rebuilds each, reads on in it, and hands it over. For the worker's main
 * thread, on which Kafka calls back too; any thread may ask {@link #owns}.
 */
final class Holdings implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final Membership member;
    private final Topics topics;
    private final Sender sender;
    private final ScopeFeed scope;
    private final Offsets offsets;
    private final Inbox inbox;
    private final Sweeper sweeper;
    private final KafkaConsumer<String, byte[]> links;
    private final KafkaConsumer<String, byte[]> done;
    private final Map<Integer, Partition> partitions = new TreeMap<>();
    private final Set<Integer> active = ConcurrentHashMap.newKeySet();
    private boolean closing;

    Holdings(Membership member, Sender sender, ScopeFeed scope, Roster roster) {
        this.member = member;
        this.topics = member.topics();
        this.sender = sender;
        this.scope = scope;
        this.offsets = new Offsets(member.job());
        this.inbox = new Inbox(member);
        this.sweeper = new Sweeper(member);
        this.done = member.brokers().reader();
        this.links = member.brokers().member(member.worker(), member.session(), roster::hosts);
        links.subscribe(List.of(topics.links(0).topic()), this);
    }

    boolean owns(String queueKey) {
        return active.contains(member.partitionOf(queueKey));
    }

    List<Notice.Claim> claims() {
        int[] hosts = new int[member.partitions()];
        member.share().activeHosts().forEach(queueKey -> hosts[member.partitionOf(queueKey)]++);
        return partitions.values().stream()
                .map(partition -> partition.claim(hosts[partition.number]))
                .toList();
    }

    /** Has the group share the partitions out anew. */
    void rebalance() {
        links.enforceRebalance("a worker has more than its share of hosts");
    }

    boolean isSweeping() {
        return !sweeper.isIdle();
    }

    /** Takes part in the group, and reads what has come. Waits a moment if nothing has. */
    void step() {
        boolean rebuilding = !in(Partition.Phase.READING_DONE).isEmpty();
        read(links, links.poll(rebuilding ? Duration.ZERO : POLL), (partition, messages) -> {
            sweeper.filled(partition.number);
            inbox.readLinks(topics.links(partition.number), messages);
            partition.links = messages.getLast().offset() + 1;
        });
        if (!done.assignment().isEmpty()) {
            read(done, done.poll(rebuilding ? POLL : Duration.ZERO), (partition, messages) -> {
                inbox.readDone(topics.done(partition.number), messages);
                partition.done = messages.getLast().offset() + 1;
            });
        }
        beginRebuilding();
        advance();
    }

    /**
     * Commits the offsets, all of which the frontier must hold durably. The coordinator accepts that only from a member of
     * the current generation, and renews its session; so success proves that the partitions are this worker's.
     */
    void commit() {
        List<Partition> begun = partitions.values().stream()
                .filter(partition -> partition.phase != Partition.Phase.ASSIGNED)
                .toList();
        links.commitSync(
                begun.stream()
                        .collect(Collectors.toMap(
                                partition -> topics.links(partition.number),
                                partition -> new OffsetAndMetadata(partition.links, member.worker()))),
                member.patience());
        begun.forEach(partition -> partition.confirmed = true);
    }

    /** Lets go of the queues of partitions that others have now. Until then they are kept, as they may come back. */
    void forget(Stream<Integer> claimedByOthers) {
        sweeper.sweep(claimedByOthers.filter(number -> !partitions.containsKey(number)));
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
        links.pause(assigned);
        for (TopicPartition partition : assigned) {
            links.seek(partition, 0);
            partitions.put(partition.partition(), new Partition(partition.partition()));
        }
    }

    /** Nobody gets the partitions before this returns. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
        if (!closing && giveUp(revoked, member.patience())) {
            var _ = sender.flush(member.patience());
        }
    }

    /** Others may have the partitions already. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> lost) {
        var _ = !closing && giveUp(lost, Duration.ZERO);
    }

    /** Leaves the group, so that the others need not wait for the session to end. */
    @Override
    public void close() {
        closing = true;
        active.clear();
        try (sweeper) {
            done.close(CloseOptions.timeout(Duration.ZERO));
            links.close(CloseOptions.timeout(member.patience()));
        }
    }

    /** Returns whether this worker was fetching from any of them. */
    private boolean giveUp(Collection<TopicPartition> gone, Duration patience) {
        Set<Integer> numbers = gone.stream().map(TopicPartition::partition).collect(Collectors.toSet());
        boolean wasFetching = active.removeAll(numbers);
        partitions.keySet().removeAll(numbers);
        assignDone();
        member.share().recall(member.hostsOf(numbers), patience);
        return wasFetching;
    }

    /** Each message was sent after the seeds behind it were acknowledged, so a scope that is current now covers it. */
    private void read(
            KafkaConsumer<String, byte[]> consumer,
            ConsumerRecords<String, byte[]> polled,
            BiConsumer<Partition, List<ConsumerRecord<String, byte[]>>> reader) {
        Set<TopicPartition> unread = new HashSet<>(polled.partitions());
        try {
            if (!unread.isEmpty() && scope.catchUp()) {
                for (TopicPartition from : polled.partitions()) {
                    reader.accept(requireNonNull(partitions.get(from.partition())), polled.records(from));
                    unread.remove(from);
                }
            }
        } finally {
            unread.forEach(
                    from -> consumer.seek(from, polled.records(from).getFirst().offset()));
        }
    }

    private void beginRebuilding() {
        List<Partition> assigned = in(Partition.Phase.ASSIGNED).stream()
                .filter(partition -> !sweeper.isSweeping(partition.number))
                .toList();
        if (assigned.isEmpty()) {
            return;
        }
        Set<TopicPartition> asked = assigned.stream()
                .map(partition -> topics.links(partition.number))
                .collect(Collectors.toSet());
        Map<TopicPartition, OffsetAndMetadata> lastCommits = links.committed(asked, member.patience());
        Map<TopicPartition, Long> ends = member.brokers()
                .ends(
                        assigned.stream()
                                .flatMap(partition ->
                                        Stream.of(topics.links(partition.number), topics.done(partition.number)))
                                .toList(),
                        member.patience());
        long gap = member.share().standing().limits().longestGap().toNanos();
        List<Integer> outdated = new ArrayList<>();
        for (Partition partition : assigned) {
            Optional<String> lastOwner = Optional.ofNullable(lastCommits.get(topics.links(partition.number)))
                    .map(OffsetAndMetadata::metadata);
            if (sweeper.holds(partition.number) && !lastOwner.equals(Optional.of(member.worker()))) {
                outdated.add(partition.number);
            } else {
                partition.restedAt = System.nanoTime() + (lastOwner.isPresent() ? gap : 0);
                beginRebuilding(partition, ends);
            }
        }
        sweeper.sweep(outdated.stream());
    }

    private void beginRebuilding(Partition partition, Map<TopicPartition, Long> ends) {
        TopicPartition ofLinks = topics.links(partition.number);
        TopicPartition ofDone = topics.done(partition.number);
        partition.links = offsets.get(ofLinks);
        partition.done = offsets.get(ofDone);
        partition.linksEnd = requireNonNull(ends.get(ofLinks));
        partition.doneEnd = requireNonNull(ends.get(ofDone));
        partition.phase = Partition.Phase.READING_DONE;
        assignDone();
        links.seek(ofLinks, partition.links);
        done.seek(ofDone, partition.done);
    }

    private void advance() {
        for (Partition partition : in(Partition.Phase.READING_DONE)) {
            if (partition.done >= partition.doneEnd) {
                partition.phase = Partition.Phase.READING_LINKS;
                links.resume(List.of(topics.links(partition.number)));
            }
        }
        List<Partition> ready =
                partitions.values().stream().filter(Partition::isReady).toList();
        for (Partition partition : ready) {
            partition.phase = Partition.Phase.ACTIVE;
            active.add(partition.number);
        }
        if (!ready.isEmpty()) {
            member.share().release();
        }
    }

    private void assignDone() {
        done.assign(partitions.values().stream()
                .filter(partition -> partition.phase != Partition.Phase.ASSIGNED)
                .map(partition -> topics.done(partition.number))
                .toList());
    }

    private List<Partition> in(Partition.Phase phase) {
        return partitions.values().stream()
                .filter(partition -> partition.phase == phase)
                .toList();
    }
}
