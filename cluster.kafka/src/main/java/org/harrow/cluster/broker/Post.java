package org.harrow.cluster.broker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.harrow.cluster.wire.Batch;
import org.harrow.cluster.wire.Notice;
import org.harrow.cluster.wire.NoticeFormat;

/** Sends a worker's messages. Any thread may use it. */
public final class Post implements AutoCloseable {
    private final KafkaProducer<String, byte[]> producer;
    private final Topics topics;
    private final String worker;

    public Post(Brokers brokers, String worker) {
        this.producer = brokers.producer();
        this.topics = brokers.topics();
        this.worker = worker;
    }

    public Future<RecordMetadata> send(Notice notice) {
        return send(topics.control(), notice.key(), NoticeFormat.encode(notice));
    }

    /** Returns the notice's offset, or fails if the brokers keep an operator waiting too long. */
    public long publish(Notice notice) {
        Future<RecordMetadata> receipt = send(notice);
        long deadline = System.nanoTime() + Brokers.FIRST_CONTACT.toNanos();
        while (!receipt.isDone()) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("a message was not acknowledged");
            }
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
        return Brokers.await(receipt).offset();
    }

    /** Sends encoded news, and returns when Kafka has acknowledged all of it. */
    public void deliver(Map<TopicPartition, List<byte[]>> pieces, boolean moreSeeds) {
        List<Future<RecordMetadata>> receipts = new ArrayList<>();
        pieces.forEach((partition, news) ->
                Batch.pack(news, moreSeeds).forEach(message -> receipts.add(send(partition, worker, message))));
        receipts.forEach(Brokers::await);
    }

    /** Fails what is unacknowledged after that long. */
    public void close(Duration patience) {
        producer.close(patience);
    }

    @Override
    public void close() {
        close(Duration.ZERO);
    }

    private Future<RecordMetadata> send(TopicPartition to, String key, byte[] value) {
        return producer.send(new ProducerRecord<>(to.topic(), to.partition(), key, value));
    }
}
