package org.harrow.cluster.worker;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;
import org.harrow.cluster.wire.NoticeFormat;
import org.junit.jupiter.api.Test;

class CrawlClockTest {
    private final Roster roster = new Roster();

    @Test
    void workersThatFollowOneAnotherAddUpAndThoseThatOverlapDoNot() {
        report("first", ofMinutes(60));
        CrawlClock second = new CrawlClock(roster);
        assertThat(second.elapsed(Duration.ZERO)).isEqualTo(ofMinutes(60));
        report("first", ofMinutes(70));
        assertThat(second.elapsed(ofMinutes(10))).isEqualTo(ofMinutes(70));
        assertThat(second.elapsed(ofMinutes(50))).isEqualTo(ofMinutes(110));
    }

    private void report(String worker, Duration elapsed) {
        Notice.Totals totals = new Notice.Totals(0, 0, 0, 0, 0, elapsed.toMillis());
        Notice report = new Notice.Report(worker, Notice.Activity.BUSY, totals, 0, List.of());
        roster.read(List.of(new ConsumerRecord<>("control", 0, 0, report.key(), NoticeFormat.encode(report))));
    }
}
