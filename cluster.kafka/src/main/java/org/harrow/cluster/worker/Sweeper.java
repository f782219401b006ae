package org.harrow.cluster.worker;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.cluster.broker.Brokers;

/**
 * Takes the queues of partitions that others have worked on out of the frontier. That reads the whole frontier, so it
 * runs beside the crawl. For the worker's main thread.
 */
final class Sweeper implements AutoCloseable {
    private final Membership member;
    private final Offsets offsets;

    /** The partitions of which the frontier holds something. */
    private final Set<Integer> held = ConcurrentHashMap.newKeySet();

    private volatile Set<Integer> sweeping = Set.of();
    private volatile boolean closed;
    private Optional<Thread> thread = Optional.empty();

    Sweeper(Membership member) {
        this.member = member;
        this.offsets = new Offsets(member.job());
        IntStream.range(0, member.partitions())
                .filter(number -> offsets.has(member.topics().links(number)))
                .forEach(held::add);
    }

    void filled(int partition) {
        held.add(partition);
    }

    boolean holds(int partition) {
        return held.contains(partition);
    }

    boolean isSweeping(int partition) {
        return sweeping.contains(partition);
    }

    boolean isIdle() {
        return sweeping.isEmpty();
    }

    /** Begins on those that the frontier holds, unless it is busy: then ask again. */
    void sweep(Stream<Integer> partitions) {
        Set<Integer> wanted = isIdle() ? partitions.filter(held::contains).collect(Collectors.toSet()) : Set.of();
        if (!wanted.isEmpty()) {
            sweeping = wanted;
            thread = Optional.of(Brokers.thread("sweeper", () -> run(wanted)));
            thread.get().start();
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.ifPresent(Worker::join);
    }

    private void run(Set<Integer> partitions) {
        Predicate<String> hosts = member.hostsOf(partitions);
        try {
            // Should this be cut short, the links are read from the start all the same.
            partitions.forEach(number -> offsets.put(member.topics().links(number), 0));
            member.share().forget(queueKey -> {
                if (closed) {
                    throw new CancellationException();
                }
                return hosts.test(queueKey);
            });
            partitions.forEach(number -> offsets.remove(member.topics().links(number)));
            held.removeAll(partitions);
            sweeping = Set.of();
        } catch (CancellationException _) {
            // The next run begins again.
        } catch (RuntimeException | Error e) {
            member.share().fail(e);
        }
    }
}
