package org.harrow.cluster.worker;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.harrow.api.spi.News;
import org.harrow.cluster.broker.Post;

/**
 * Carries news to Kafka, on a thread of its own. Seeds are acknowledged before the links that rest on them. A URI is sent
 * as done only when its records are committed here and its links are acknowledged, so whoever takes over its host fetches
 * again all that could be missing.
 */
final class Sender {
    private static final Duration LINGER = Duration.ofMillis(50);
    private static final Duration LINGER_WHEN_SATURATED = Duration.ofMillis(400);

    /** The done URIs below one serial may go when the links below the other have. */
    private record Committed(long done, long links) {}

    private final Membership member;
    private final Post post;
    private final Outbox links;
    private final Outbox done;
    private volatile Committed committed = new Committed(0, 0);
    private volatile boolean saturated;

    /** An earlier run may have ended in the middle of its seeds. */
    private volatile boolean promisedSeeds = true;

    Sender(Membership member, Post post) {
        this.member = member;
        this.post = post;
        this.links = new Outbox(member.job().store("cluster-links-1"), member.share(), member.partitions());
        this.done = new Outbox(member.job().store("cluster-done-1"), member.share(), member.partitions());
    }

    /** See {@link Peers#tell}. */
    void tell(List<News> news) {
        Map<Boolean, List<News>> early = news.stream()
                .collect(Collectors.partitioningBy(
                        piece -> piece instanceof News.Found || piece instanceof News.OfScope));
        links.add(early.getOrDefault(true, List.of()));
        done.add(early.getOrDefault(false, List.of()));
    }

    /** A worker that has no connection free can wait for its links, and fuller messages cost far less for each. */
    void setSaturated(boolean saturated) {
        this.saturated = saturated;
    }

    /** Commits the crawl, which frees the URIs that are done by now to be sent. */
    void commit() {
        long doneBefore = done.mark();
        if (member.share().commit()) {
            committed = new Committed(doneBefore, links.mark());
        }
    }

    /** Commits, and returns whether Kafka has acknowledged all of that in time. */
    boolean flush(Duration patience) {
        saturated = false;
        commit();
        Committed wanted = committed;
        long deadline = System.nanoTime() + patience.toNanos();
        while (!done.isSentUpTo(wanted.done()) || !links.isSentUpTo(wanted.links())) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            LockSupport.parkNanos(LINGER.toNanos());
        }
        return true;
    }

    boolean isEmpty() {
        return links.isEmpty() && done.isEmpty() && !promisedSeeds;
    }

    /** Sends what is due, and lingers unless more is waiting. */
    void step() {
        boolean behind = sendLinks();
        Committed free = committed;
        if (links.isSentUpTo(free.links()) && !done.isSentUpTo(free.done())) {
            Outbox.Parcel parcel = done.peek(free.done());
            deliver(parcel, member.topics()::done);
            done.remove(parcel);
            behind |= parcel.full();
        }
        if (!behind) {
            linger();
        }
    }

    private void linger() {
        long latest = System.nanoTime() + LINGER_WHEN_SATURATED.toNanos();
        do {
            LockSupport.parkNanos(LINGER.toNanos());
        } while (saturated && System.nanoTime() - latest < 0);
    }

    private boolean sendLinks() {
        if (links.isEmpty() && !promisedSeeds) {
            return false;
        }
        boolean loading = member.share().standing().progress().loadingSeeds();
        Outbox.Parcel parcel = links.peek(links.mark());
        boolean more = loading || parcel.full();
        List<byte[]> scope = parcel.pieces().getOrDefault(Outbox.EVERYONE, List.of());
        if (!scope.isEmpty() || (promisedSeeds && !more)) {
            post.deliver(Map.of(member.topics().scope(), scope), more);
            promisedSeeds = more;
        }
        deliver(parcel, member.topics()::links);
        links.remove(parcel);
        return parcel.full();
    }

    private void deliver(Outbox.Parcel parcel, IntFunction<TopicPartition> topic) {
        Map<TopicPartition, List<byte[]>> addressed = new HashMap<>();
        parcel.pieces().forEach((partition, pieces) -> {
            if (partition != Outbox.EVERYONE) {
                addressed.put(topic.apply(partition), pieces);
            }
        });
        post.deliver(addressed, false);
    }
}
