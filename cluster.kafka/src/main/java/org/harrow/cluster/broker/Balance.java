package org.harrow.cluster.broker;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/**
 * Shares partitions out by their hosts that have work, since a host takes one connection however long its queue is. A move
 * costs a takeover, so partitions stay where they are while the shares are nearly even. For one thread.
 */
public final class Balance {
    /** Two loads are even if they differ by no more than this share of the larger. */
    private static final double TOLERANCE = 0.04;

    private final SortedMap<String, Set<Integer>> shares = new TreeMap<>();
    private final IntUnaryOperator hosts;
    private final Comparator<String> byLoad = Comparator.comparingLong(this::load);

    /** Starts from the partitions that each worker has. There is at least one worker. */
    public Balance(Map<String, ? extends Collection<Integer>> owned, IntUnaryOperator hosts) {
        this.hosts = hosts;
        owned.forEach((worker, partitions) -> shares.put(worker, new TreeSet<>(partitions)));
    }

    /** Deals out the partitions that have no owner, evens the shares, and returns them. */
    public Map<String, Set<Integer>> share(Collection<Integer> unowned) {
        unowned.stream()
                .sorted(Comparator.comparingLong(this::weight).reversed())
                .forEach(partition -> shareOf(lightest()).add(partition));
        while (moveOne()) {
            // Each move narrows a difference, so this ends.
        }
        return shares;
    }

    private boolean moveOne() {
        String to = lightest();
        List<String> heaviestFirst =
                shares.keySet().stream().sorted(byLoad.reversed()).toList();
        for (String from : heaviestFirst) {
            long difference = load(from) - load(to);
            Optional<Integer> best = shareOf(from).stream()
                    .filter(partition -> weight(partition) < difference)
                    .min(Comparator.comparingLong(partition -> Math.abs(difference - 2 * weight(partition))));
            if (difference > TOLERANCE * load(from) && best.isPresent()) {
                shareOf(from).remove(best.get());
                shareOf(to).add(best.get());
                return true;
            }
        }
        return false;
    }

    private String lightest() {
        return shares.keySet().stream().min(byLoad).orElseThrow();
    }

    private long load(String worker) {
        return shareOf(worker).stream().mapToLong(this::weight).sum();
    }

    /** Empty partitions count too, so that they are spread before their hosts are found. */
    private long weight(int partition) {
        return 1L + hosts.applyAsInt(partition);
    }

    private Set<Integer> shareOf(String worker) {
        return shares.getOrDefault(worker, Set.of());
    }
}
