package org.harrow.cluster.worker;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.harrow.cluster.broker.Balance;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;

/** Sees when this worker should hand partitions to others. For the worker's main thread. */
final class Overload {
    /** Shorter spells of it are chance. */
    private static final int ROUNDS = 6;

    private final String worker;
    private final Roster roster;
    private int rounds;
    private Duration notBefore = Duration.ZERO;

    Overload(String worker, Roster roster) {
        this.worker = worker;
        this.roster = roster;
    }

    /** Ask once a round. A worker with connections to spare loses nothing by having more hosts than the others. */
    boolean callsForRebalance(List<Notice.Report> present, boolean saturated, Duration elapsed) {
        boolean overloaded = saturated && elapsed.compareTo(notBefore) >= 0 && wouldLosePartitions(present);
        rounds = overloaded ? rounds + 1 : 0;
        if (rounds < ROUNDS) {
            return false;
        }
        rounds = 0;
        // A takeover reads the partition's whole history, so they must grow rarer as the crawl grows older.
        notBefore = elapsed.plus(elapsed.dividedBy(2));
        return true;
    }

    private boolean wouldLosePartitions(List<Notice.Report> present) {
        Map<String, List<Integer>> owned = present.stream()
                .collect(Collectors.toMap(
                        Notice.Report::worker,
                        report -> report.claims().stream()
                                .map(Notice.Claim::partition)
                                .toList()));
        List<Integer> own = owned.get(worker);
        boolean settled =
                present.stream().flatMap(report -> report.claims().stream()).allMatch(Notice.Claim::active);
        return own != null
                && settled
                && !new Balance(owned, roster::hosts)
                        .share(List.of())
                        .getOrDefault(worker, Set.of())
                        .containsAll(own);
    }
}
