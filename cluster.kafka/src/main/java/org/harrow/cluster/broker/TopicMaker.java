package org.harrow.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Creates a crawl's topics.
 *
 * @param replicas 0 for the brokers' default
 */
record TopicMaker(Admin admin, int replicas) {
    private static final Map<String, String> FOREVER = Map.ofEntries(
            Map.entry("cleanup.policy", "delete"),
            Map.entry("retention.ms", "-1"),
            Map.entry("retention.bytes", "-1"),
            Map.entry("compression.type", "producer"));

    /** The newest segment is never compacted, and the brokers' clock tells which workers have fallen silent. */
    private static final Map<String, String> LATEST = Map.ofEntries(
            Map.entry("cleanup.policy", "compact"),
            Map.entry("segment.ms", "600000"),
            Map.entry("message.timestamp.type", "LogAppendTime"),
            Map.entry("compression.type", "producer"));

    /** Creates those that are missing, and returns the number of partitions. */
    int createAll(Topics topics, int partitions) {
        int inUse = create(topics.links(0), partitions, FOREVER);
        var _ = create(topics.done(0), inUse, FOREVER);
        var _ = create(topics.scope(), 1, FOREVER);
        var _ = create(topics.control(), 1, LATEST);
        return inUse;
    }

    /** Asks before it creates, since a worker may have the right to use topics that it could not create. */
    private int create(TopicPartition of, int partitions, Map<String, String> settings) {
        long deadline = System.nanoTime() + Brokers.FIRST_CONTACT.toNanos();
        while (true) {
            try {
                DescribeTopicsOptions options =
                        new DescribeTopicsOptions().timeoutMs(Brokers.millis(Brokers.FIRST_CONTACT));
                return requireNonNull(Brokers.await(admin.describeTopics(List.of(of.topic()), options)
                                        .allTopicNames())
                                .get(of.topic()))
                        .partitions()
                        .size();
            } catch (UnknownTopicOrPartitionException e) {
                if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
            try {
                Optional<Short> factor = Optional.of((short) replicas).filter(_ -> replicas > 0);
                Brokers.await(admin.createTopics(
                                List.of(new NewTopic(of.topic(), Optional.of(partitions), factor).configs(settings)))
                        .all());
            } catch (TopicExistsException _) {
                // Another worker came first, or the brokers have yet to hear of it.
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }
}
