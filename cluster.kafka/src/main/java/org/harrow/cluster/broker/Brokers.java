package org.harrow.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.harrow.api.settings.Settings;
import org.harrow.cluster.ClusterSettings;

/**
 * The way to one crawl's brokers: makes clients, and asks what none of them should wait for. Kafka finds classes by
 * name, so use it only inside {@link #call} or on a {@link #thread}.
 */
public final class Brokers implements AutoCloseable {
    /** How long the brokers may take to answer an operator, who is waiting. */
    public static final Duration FIRST_CONTACT = Duration.ofSeconds(30);

    /** Work with Kafka's clients. */
    @FunctionalInterface
    public interface Work<T> {
        T perform() throws IOException;
    }

    private final ClientSettings clients;
    private final Topics topics;
    private final Admin admin;

    public Brokers(Settings settings, Path jobDirectory) throws IOException {
        clients = new ClientSettings(settings, jobDirectory);
        topics = new Topics(settings.get(ClusterSettings.NAME));
        admin = Admin.create(clients.common());
    }

    /** Does the work with this bundle's class loader, and words Kafka's failures for the operator. */
    public static <T> T call(Settings settings, Work<T> work) throws IOException {
        Thread current = Thread.currentThread();
        ClassLoader before = current.getContextClassLoader();
        current.setContextClassLoader(Brokers.class.getClassLoader());
        try {
            return work.perform();
        } catch (KafkaException e) {
            throw KafkaFailures.explained(settings, e);
        } finally {
            current.setContextClassLoader(before);
        }
    }

    public static Thread thread(String name, Runnable task) {
        Thread thread =
                Thread.ofPlatform().name("harrow-cluster-" + name).daemon().unstarted(task);
        thread.setContextClassLoader(Brokers.class.getClassLoader());
        return thread;
    }

    /** The result of a request that has a time limit of its own, or its failure as Kafka reported it. */
    public static <T> T await(Future<T> request) {
        try {
            return request.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    public Topics topics() {
        return topics;
    }

    KafkaProducer<String, byte[]> producer() {
        return new KafkaProducer<>(clients.producer(), new StringSerializer(), new ByteArraySerializer());
    }

    /** A consumer outside the group. */
    public KafkaConsumer<String, byte[]> reader() {
        return consumer(clients.reader());
    }

    /** A member of the group. */
    public KafkaConsumer<String, byte[]> member(String worker, Duration session, IntUnaryOperator hosts) {
        return consumer(clients.member(topics.group(), worker, session, hosts));
    }

    /** Creates the topics that are missing, and returns the number of partitions. */
    public int createTopics(int partitions, int replicas) {
        return new TopicMaker(admin, replicas).createAll(topics, partitions);
    }

    /** The offset after each partition's last message. A consumer would ask behind its own waiting fetch. */
    public Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions, Duration patience) {
        Map<TopicPartition, OffsetSpec> wanted =
                partitions.stream().collect(Collectors.toMap(Function.identity(), _ -> OffsetSpec.latest()));
        ListOffsetsOptions options = new ListOffsetsOptions().timeoutMs(millis(patience));
        return await(admin.listOffsets(wanted, options).all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, end -> end.getValue().offset()));
    }

    public long end(TopicPartition partition, Duration patience) {
        return requireNonNull(ends(List.of(partition), patience).get(partition));
    }

    /** The workers that the group counts as its members now. */
    public Set<String> members() {
        DescribeConsumerGroupsOptions options = new DescribeConsumerGroupsOptions().timeoutMs(millis(FIRST_CONTACT));
        try {
            return await(admin.describeConsumerGroups(List.of(topics.group()), options)
                            .all())
                    .values()
                    .stream()
                    .flatMap(group -> group.members().stream())
                    .map(MemberDescription::clientId)
                    .collect(Collectors.toSet());
        } catch (GroupIdNotFoundException _) {
            return Set.of();
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    static int millis(Duration time) {
        return Math.toIntExact(time.toMillis());
    }

    private static KafkaConsumer<String, byte[]> consumer(Properties settings) {
        return new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    }
}
