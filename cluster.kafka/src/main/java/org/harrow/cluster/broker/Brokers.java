package org.harrow.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Settings;
import org.harrow.cluster.ClusterSettings;

/**
 * The way to one crawl's brokers: makes clients, and asks what none of them should wait for. Kafka finds classes by
 * name, so use it only inside {@link #call} or on a {@link #thread}.
 */
public final class Brokers implements AutoCloseable {
    /** How long the brokers may take to answer an operator, who is waiting. */
    public static final Duration FIRST_CONTACT = Duration.ofSeconds(30);

    private static final Duration LEAST_POLL_INTERVAL = Duration.ofMinutes(5);

    /** Work with Kafka's clients. */
    @FunctionalInterface
    public interface Work<T> {
        T perform() throws IOException;
    }

    private final Properties given = new Properties();
    private final Topics topics;
    private final Admin admin;

    public Brokers(Settings settings, Path jobDirectory) throws IOException {
        Optional<Path> file = settings.get(ClusterSettings.CLIENT_FILE);
        if (file.isPresent()) {
            // An editor may have begun the file with a byte order mark.
            given.load(new StringReader(
                    Files.readString(jobDirectory.resolve(file.get())).replace("\uFEFF", "")));
        }
        given.put("bootstrap.servers", settings.get(ClusterSettings.BROKERS));
        given.putIfAbsent("enable.metrics.push", "false");
        topics = new Topics(settings.get(ClusterSettings.NAME));
        admin = Admin.create(with(Map.of()));
    }

    /** Does the work with this bundle's class loader, and words Kafka's failures for the operator. */
    public static <T> T call(Settings settings, Work<T> work) throws IOException {
        Thread current = Thread.currentThread();
        ClassLoader before = current.getContextClassLoader();
        current.setContextClassLoader(Brokers.class.getClassLoader());
        try {
            return work.perform();
        } catch (KafkaException e) {
            throw explained(settings, e);
        } finally {
            current.setContextClassLoader(before);
        }
    }

    public static RefusedException explained(Settings settings, KafkaException failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && cause.getClass() == KafkaException.class) {
            cause = cause.getCause();
        }
        // Kafka says that a handshake failed, and only the cause says why.
        String why = cause instanceof SslAuthenticationException && cause.getCause() != null
                ? ": " + cause.getCause().getMessage()
                : "";
        String place = "Kafka at " + settings.get(ClusterSettings.BROKERS);
        return new RefusedException(
                cause instanceof RetriableException
                        ? place
                                + " does not answer; check the address, and cluster.client-file if it wants TLS or SASL ("
                                + cause.getMessage() + ")"
                        : place + ": " + words(failure, cause) + why,
                failure);
    }

    /** A file that cannot be read is named by the cause, and its purpose by the failure around that. */
    private static String words(Throwable failure, Throwable cause) {
        Throwable inner = failure.getCause();
        if (inner == null || failure.equals(cause) || cause instanceof KafkaException) {
            return String.valueOf(cause.getMessage());
        }
        return inner.equals(cause) ? failure.getMessage() + " (" + cause + ")" : words(inner, cause);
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

    /** Sends until all replicas have a message, however long that takes. */
    public KafkaProducer<String, byte[]> producer() {
        Properties settings = with(Map.of(
                "acks",
                "all",
                "enable.idempotence",
                "true",
                "compression.type",
                "gzip",
                "delivery.timeout.ms",
                String.valueOf(Integer.MAX_VALUE),
                "max.block.ms",
                "5000"));
        return new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    }

    /** A consumer outside the group. */
    public KafkaConsumer<String, byte[]> reader() {
        return consumer(Map.of());
    }

    /**
     * A member of the group. Only the classic protocol lets a client choose its session timeout, and renews the session
     * with each commit of offsets; a worker's lease on its hosts rests on both.
     */
    public KafkaConsumer<String, byte[]> member(String worker, Duration session, IntUnaryOperator hosts) {
        return consumer(Map.of(
                "group.id",
                topics.group(),
                "client.id",
                worker,
                "group.protocol",
                "classic",
                "partition.assignment.strategy",
                BalancingAssignor.class.getName(),
                BalancingAssignor.HOSTS,
                hosts,
                "session.timeout.ms",
                String.valueOf(session.toMillis()),
                // The group drops a member that has not polled for this long, which must not come before its lease
                // ends.
                "max.poll.interval.ms",
                String.valueOf(Math.max(session.toMillis(), LEAST_POLL_INTERVAL.toMillis())),
                "heartbeat.interval.ms",
                String.valueOf(Math.min(250, session.toMillis() / 12))));
    }

    /** Creates the topics that are missing, and returns the number of partitions. */
    public int createTopics(int partitions, int replicas) {
        Map<String, String> forever = Map.of(
                "cleanup.policy",
                "delete",
                "retention.ms",
                "-1",
                "retention.bytes",
                "-1",
                "compression.type",
                "producer");
        // The newest segment is never compacted, and the brokers' clock tells which workers have fallen silent.
        Map<String, String> latest = Map.of(
                "cleanup.policy",
                "compact",
                "segment.ms",
                "600000",
                "message.timestamp.type",
                "LogAppendTime",
                "compression.type",
                "producer");
        int inUse = create(topics.links(0), partitions, replicas, forever);
        var _ = create(topics.done(0), inUse, replicas, forever);
        var _ = create(topics.scope(), 1, replicas, forever);
        var _ = create(topics.control(), 1, replicas, latest);
        return inUse;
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

    /** Asks before it creates, since a worker may have the right to use topics that it could not create. */
    private int create(TopicPartition of, int partitions, int replicas, Map<String, String> settings) {
        long deadline = System.nanoTime() + FIRST_CONTACT.toNanos();
        while (true) {
            try {
                DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs(millis(FIRST_CONTACT));
                return requireNonNull(await(admin.describeTopics(List.of(of.topic()), options)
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
                await(admin.createTopics(
                                List.of(new NewTopic(of.topic(), Optional.of(partitions), factor).configs(settings)))
                        .all());
            } catch (TopicExistsException _) {
                // Another worker came first, or the brokers have yet to hear of it.
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    private KafkaConsumer<String, byte[]> consumer(Map<String, ?> own) {
        Properties settings = with(Map.of(
                "enable.auto.commit",
                "false",
                "auto.offset.reset",
                "none",
                "allow.auto.create.topics",
                "false",
                "fetch.max.wait.ms",
                "200",
                "fetch.max.bytes",
                "4000000",
                "max.poll.records",
                "64"));
        settings.remove("group.id");
        // Workers that share a client file would fence one another.
        settings.remove("group.instance.id");
        settings.putAll(own);
        return new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    }

    private Properties with(Map<String, String> own) {
        Properties settings = new Properties();
        settings.putAll(given);
        settings.putAll(own);
        return settings;
    }

    private static int millis(Duration time) {
        return Math.toIntExact(time.toMillis());
    }
}
