package org.harrow.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/** Lets the group assign its one topic by {@link Balance}. Kafka makes it, and calls it while the group's leader polls. */
public final class BalancingAssignor implements ConsumerPartitionAssignor, Configurable {
    /** The client setting that holds a function from a partition to its number of hosts with work. */
    static final String HOSTS = "harrow.hosts";

    private IntUnaryOperator hosts = _ -> 0;

    @Override
    public void configure(Map<String, ?> settings) {
        hosts = (IntUnaryOperator) requireNonNull(settings.get(HOSTS));
    }

    @Override
    public String name() {
        return "harrow-balance-1";
    }

    @Override
    public List<RebalanceProtocol> supportedProtocols() {
        return List.of(RebalanceProtocol.COOPERATIVE);
    }

    /** A partition that moves goes to nobody at first. Its owner gives it up, and then asks for another round. */
    @Override
    public GroupAssignment assign(Cluster cluster, GroupSubscription group) {
        Map<String, Subscription> members = group.groupSubscription();
        String topic = members.values().iterator().next().topics().getFirst();
        Map<Integer, String> owners = owners(members);
        Map<String, List<Integer>> owned = new HashMap<>();
        members.keySet().forEach(member -> owned.put(member, new ArrayList<>()));
        owners.forEach((partition, member) -> requireNonNull(owned.get(member)).add(partition));
        List<Integer> unowned = cluster.partitionsForTopic(topic).stream()
                .map(PartitionInfo::partition)
                .filter(partition -> !owners.containsKey(partition))
                .sorted()
                .toList();

        Map<String, Assignment> assignments = new HashMap<>();
        new Balance(owned, hosts)
                .share(unowned)
                .forEach((member, share) -> assignments.put(
                        member,
                        new Assignment(share.stream()
                                .filter(partition ->
                                        owners.getOrDefault(partition, member).equals(member))
                                .map(partition -> new TopicPartition(topic, partition))
                                .toList())));
        return new GroupAssignment(assignments);
    }

    /** Of two members that claim a partition, the one of the later generation has it. */
    private static Map<Integer, String> owners(Map<String, Subscription> members) {
        Map<Integer, String> owners = new HashMap<>();
        members.entrySet().stream()
                .sorted(Comparator.comparing(
                        member -> member.getValue().generationId().orElse(-1)))
                .forEach(member -> member.getValue()
                        .ownedPartitions()
                        .forEach(owned -> owners.put(owned.partition(), member.getKey())));
        return owners;
    }
}
