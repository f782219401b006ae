package org.harrow.cluster.worker;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.harrow.cluster.broker.Feed;
import org.harrow.cluster.wire.Batch;

/** Keeps this worker's scope up with the seeds of all. For the worker's main thread. */
final class ScopeFeed implements AutoCloseable {
    private final Membership member;
    private final Offsets offsets;
    private final TopicPartition topic;
    private final Feed feed;
    private final Set<String> loading = new HashSet<>();

    ScopeFeed(Membership member) {
        this.member = member;
        this.offsets = new Offsets(member.job());
        this.topic = member.topics().scope();
        this.feed = new Feed(member.brokers(), topic, offsets.get(topic));
    }

    /** Returns whether the scope now holds all that Kafka had acknowledged before the call. */
    boolean catchUp() {
        return feed.readTo(member.brokers().end(topic, member.patience()), member.patience(), this::read);
    }

    /** Whether that worker is in the middle of a list of seeds, the rest of which may cover any link. */
    boolean isLoading(String worker) {
        return loading.contains(worker);
    }

    @Override
    public void close() {
        feed.close();
    }

    private void read(List<ConsumerRecord<String, byte[]>> messages) {
        for (ConsumerRecord<String, byte[]> message : messages) {
            Batch batch = Batch.decode(message);
            member.share().hear(batch.news(), () -> offsets.put(topic, message.offset() + 1));
            var _ = batch.moreSeeds() ? loading.add(batch.worker()) : loading.remove(batch.worker());
        }
    }
}
