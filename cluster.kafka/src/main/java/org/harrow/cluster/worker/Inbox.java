package org.harrow.cluster.worker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Store;
import org.harrow.api.spi.News;
import org.harrow.cluster.wire.Batch;
import org.harrow.cluster.wire.Forced;

/** Takes the messages of this worker's partitions into its frontier. For the worker's main thread. */
final class Inbox {
    /** Allows for clocks that differ, and for the time that it takes to notice a dead worker. */
    private static final Duration SLACK = Duration.ofMinutes(10);

    private final Membership member;
    private final Offsets offsets;

    /** The seeds and forced URIs that are done. The seen set would let them in again. */
    private final Store settled;

    Inbox(Membership member) {
        this.member = member;
        this.offsets = new Offsets(member.job());
        this.settled = member.job().store("cluster-settled-1");
    }

    void readLinks(TopicPartition partition, List<ConsumerRecord<String, byte[]>> messages) {
        List<News> news = messages.stream()
                .flatMap(message -> Batch.decode(message).news().stream())
                .collect(Collectors.toCollection(ArrayList::new));
        member.share().atomically(() -> news.removeIf(this::isSettled));
        member.share()
                .hear(news, () -> offsets.put(partition, messages.getLast().offset() + 1));
    }

    void readDone(TopicPartition partition, List<ConsumerRecord<String, byte[]>> messages) {
        List<News> news = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> message : messages) {
            Batch batch = Batch.decode(message);
            Duration age = Duration.ofMillis(System.currentTimeMillis() - message.timestamp());
            boolean own = batch.worker().equals(member.worker());
            batch.news()
                    .forEach(piece -> news.add(withGap(
                            piece,
                            gap -> !own && age.compareTo(gap.multipliedBy(2).plus(SLACK)) < 0 ? gap : Duration.ZERO)));
        }
        member.share().hear(news, () -> {
            for (News piece : news) {
                if (piece instanceof News.Done done) {
                    identities(done.candidate()).forEach(identity -> settled.put(identity, new byte[0]));
                }
            }
            offsets.put(partition, messages.getLast().offset() + 1);
        });
    }

    /** A long gap that another worker kept lately is waited out whole: it may have made one more request before it died. */
    private static News withGap(News piece, UnaryOperator<Duration> left) {
        return switch (piece) {
            case News.Done done ->
                new News.Done(done.candidate(), done.captured(), done.page(), left.apply(done.gap()));
            case News.Rest rest -> new News.Rest(rest.url(), left.apply(rest.gap()));
            default -> piece;
        };
    }

    private boolean isSettled(News piece) {
        return piece instanceof News.Found(Candidate found)
                && identities(found).findFirst().flatMap(settled::get).isPresent();
    }

    /** The narrowest first. */
    private static Stream<String> identities(Candidate candidate) {
        Stream<String> asSeed = candidate.isSeed() || candidate.isSeedRedirect()
                ? Stream.of(candidate.url().toString())
                : Stream.empty();
        return Stream.concat(candidate.attributes().get(Forced.ID).stream(), asSeed);
    }
}
