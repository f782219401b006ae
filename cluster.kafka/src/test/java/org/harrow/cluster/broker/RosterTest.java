package org.harrow.cluster.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.harrow.cluster.wire.Notice;
import org.harrow.cluster.wire.Notice.Activity;
import org.harrow.cluster.wire.Notice.Claim;
import org.junit.jupiter.api.Test;

class RosterTest {
    private static final Topics TOPICS = new Topics("t");
    private static final Duration SESSION = Duration.ofSeconds(10);
    private static final Map<TopicPartition, Long> ENDS = Map.of(TOPICS.links(0), 4L, TOPICS.links(1), 7L);
    private static final Notice.Report FIRST = report("a", Activity.IDLE, new Claim(0, 4, true, 2));

    private final Roster roster = new Roster();

    @Test
    void theCrawlIsDryOnlyWhenIdleWorkersHoldEveryPartitionToItsEnd() {
        Notice.Report second = report("b", Activity.IDLE, new Claim(1, 7, true, 2));
        assertThat(Roster.isDry(List.of(FIRST, second), ENDS)).isTrue();
        assertThat(Roster.isDry(List.of(FIRST), ENDS))
                .as("a partition without an owner")
                .isFalse();
        assertThat(Roster.isDry(List.of(FIRST, report("b", Activity.IDLE, new Claim(1, 6, true, 2))), ENDS))
                .as("a message on its way")
                .isFalse();
        assertThat(Roster.isDry(List.of(FIRST, report("b", Activity.IDLE, new Claim(1, 7, false, 2))), ENDS))
                .as("a takeover")
                .isFalse();
        assertThat(Roster.isDry(List.of(FIRST, second, report("c", Activity.BUSY)), ENDS))
                .as("a worker with seeds to send")
                .isFalse();
        assertThat(Roster.isDry(
                        List.of(report("a", Activity.IDLE, new Claim(0, 0, true, 2))), Map.of(TOPICS.links(0), 0L)))
                .as("no seed yet")
                .isFalse();
    }

    @Test
    void aWorkerIsAbsentAfterItsOwnSilenceButNotAfterThatOfAll() {
        roster.add(report("b", Activity.BUSY), 0, 0);
        roster.add(FIRST, 1, 3_600_000);
        assertThat(roster.present(SESSION)).hasSize(2);
        for (int round = 1; round <= 20; round++) {
            roster.add(FIRST, 1L + round, 3_600_000L + round * 500L);
        }
        assertThat(roster.present(SESSION)).containsExactly(FIRST);
        assertThat(roster.reports()).hasSize(2);
    }

    @Test
    void theFirstTermsHoldUntilTheyAreReplaced() {
        roster.add(new Notice.Terms("first", 4, Map.of(), false), 0, 0);
        roster.add(new Notice.Terms("second", 4, Map.of("scope.type", "host"), false), 1, 0);
        assertThat(roster.terms().orElseThrow().scope()).isEmpty();
        roster.add(new Notice.Terms("first", 4, Map.of("scope.type", "page"), true), 2, 0);
        assertThat(roster.terms().orElseThrow().scope()).containsEntry("scope.type", "page");
    }

    @Test
    void hostsThatAreNumberedInARowSpreadOverAllPartitions() {
        Map<Integer, Long> sizes = IntStream.range(0, 64_000)
                .boxed()
                .collect(Collectors.groupingBy(
                        host -> Topics.partitionOf("org,site" + host + ",", 64), Collectors.counting()));
        assertThat(sizes.values()).hasSize(64).allMatch(size -> size > 850 && size < 1150);
    }

    private static Notice.Report report(String worker, Activity activity, Claim... claims) {
        return new Notice.Report(worker, activity, new Notice.Totals(0, 0, 0, 0, 0, 0), 0, List.of(claims));
    }
}
