package org.harrow.cluster.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class BalancingAssignorTest {
    private static final int PARTITIONS = 64;
    private static final Cluster CLUSTER = new Cluster(
            "id",
            List.of(),
            IntStream.range(0, PARTITIONS)
                    .mapToObj(number -> new PartitionInfo("links", number, null, new Node[0], new Node[0]))
                    .toList(),
            Set.of(),
            Set.of());

    private final int[] hosts = new int[PARTITIONS];
    private final Map<String, List<TopicPartition>> owned = new HashMap<>();

    @Test
    void spreadsPartitionsByNumberBeforeAnyHostIsKnown() {
        for (String worker : List.of("a", "b", "c")) {
            owned.put(worker, List.of());
            settle();
        }
        assertThat(owned.values()).extracting(List::size).containsExactlyInAnyOrder(21, 21, 22);
    }

    @Test
    void evensOutTheHostsAndThenMovesNothing() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            String worker = "w" + random.nextInt(5);
            if (owned.size() < 2 || owned.remove(worker) == null) {
                owned.putIfAbsent(worker, List.of());
            }
            IntStream.range(0, PARTITIONS).forEach(partition -> hosts[partition] = random.nextInt(20, 60));
            settle();

            var loads = owned.values().stream()
                    .mapToInt(share -> share.stream()
                            .mapToInt(partition -> hosts[partition.partition()])
                            .sum())
                    .summaryStatistics();
            assertThat(loads.getMax() - loads.getMin()).isLessThan(70);
            Map<String, List<TopicPartition>> before = Map.copyOf(owned);
            assign();
            assertThat(owned).isEqualTo(before);
        }
    }

    @Test
    void aPartitionThatOutweighsAllOthersLeavesNoWorkerWithout() {
        hosts[5] = 1000;
        for (String worker : List.of("a", "b", "c")) {
            owned.put(worker, List.of());
            settle();
        }
        assertThat(owned.values()).extracting(List::size).containsExactlyInAnyOrder(1, 31, 32);
    }

    /** Plays the group's rounds until every partition has one owner. */
    private void settle() {
        int rounds = 0;
        do {
            assertThat(++rounds).isLessThan(6);
            assign();
        } while (owned.values().stream().mapToInt(List::size).sum() < PARTITIONS);
        assertThat(owned.values().stream().flatMap(List::stream)).doesNotHaveDuplicates();
    }

    private void assign() {
        BalancingAssignor assignor = new BalancingAssignor();
        assignor.configure(Map.of(BalancingAssignor.HOSTS, (IntUnaryOperator) partition -> hosts[partition]));
        Map<String, List<TopicPartition>> before = Map.copyOf(owned);
        Map<String, Subscription> members = new HashMap<>();
        before.forEach((worker, share) ->
                members.put(worker, new Subscription(List.of("links"), null, share, 1, Optional.empty())));
        assignor.assign(CLUSTER, new GroupSubscription(members))
                .groupAssignment()
                .forEach((worker, assignment) -> owned.put(worker, assignment.partitions()));

        before.forEach((former, share) -> owned.forEach((worker, now) -> assertThat(
                        worker.equals(former) || now.stream().noneMatch(share::contains))
                .as("no partition passes from hand to hand in one round")
                .isTrue()));
    }
}
