package org.harrow.cluster.broker;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads one partition in order. For one thread. */
public final class Feed implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaConsumer<String, byte[]> consumer;
    private final TopicPartition partition;
    private long position;

    public Feed(Brokers brokers, TopicPartition partition, long from) {
        this.consumer = brokers.reader();
        this.partition = partition;
        this.position = from;
        consumer.assign(List.of(partition));
        consumer.seek(partition, from);
    }

    /** Returns whether it got to {@code end} in time. Messages on which the reader fails are read again next time. */
    public boolean readTo(long end, Duration patience, Consumer<List<ConsumerRecord<String, byte[]>>> reader) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (position < end && System.nanoTime() - deadline < 0) {
            List<ConsumerRecord<String, byte[]>> messages = consumer.poll(POLL).records(partition);
            if (!messages.isEmpty()) {
                try {
                    reader.accept(messages);
                } catch (RuntimeException e) {
                    consumer.seek(partition, position);
                    throw e;
                }
                position = messages.getLast().offset() + 1;
            }
        }
        return position >= end;
    }

    /** Reads up to {@code end} for as long as the brokers keep answering. */
    public void readAll(long end, Consumer<List<ConsumerRecord<String, byte[]>>> reader) {
        for (long before = position; !readTo(end, Brokers.FIRST_CONTACT, reader); before = position) {
            if (position == before) {
                throw new TimeoutException("nothing came from " + partition);
            }
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
