package org.harrow.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.harrow.api.control.EndReason;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.spi.News;
import org.harrow.api.url.WebUrl;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final WebUrl URL = WebUrl.parse("https://example.org/a?b=c");
    private static final Seed SEED = new Seed(
            WebUrl.parse("https://example.org/"),
            "fältlista.csv",
            -3,
            false,
            "slow",
            Map.of("scope.type", "host"),
            Map.of("site_id", "7"));
    private static final Candidate LINK = new Candidate(
                    URL, Optional.of(SEED.url()), HopPath.parse("3+LLE"), SEED, -100, Attributes.NONE)
            .with(Attribute.SITEMAP, true)
            .with(Attribute.text("trail", Attribute.Inheritance.DESCENDANTS), "a\nb");

    @Test
    void newsArrivesAsItWasSent() {
        List<News> news = List.of(
                new News.Found(LINK),
                new News.Found(Candidate.of(SEED)),
                new News.Done(LINK, true, false, Duration.ofMinutes(5)),
                new News.Seen(URL),
                new News.Rest(URL, Duration.ofHours(1)),
                new News.SeedAdded(SEED),
                new News.SeedRedirected(SEED, URL),
                new News.Directed(new ScopeDirective(false, "http://(org,")));
        assertThat(sent(news)).containsExactly(new Batch("w", false, news));
    }

    @Test
    void muchNewsIsSplitAndOnlyItsLastPartEndsTheSeeds() {
        List<News> news = Collections.nCopies(20_000, new News.SeedAdded(SEED));
        List<Batch> batches = sent(news);
        assertThat(batches.stream().flatMap(batch -> batch.news().stream()).toList())
                .isEqualTo(news);
        assertThat(batches.subList(0, batches.size() - 1)).isNotEmpty().allMatch(Batch::moreSeeds);
        assertThat(batches.getLast().moreSeeds()).isFalse();
    }

    @Test
    void noticesArriveAsTheyWereSent() {
        Notice.Totals totals = new Notice.Totals(1, 2, 3, 4, 5_000_000_000_000L, 6);
        for (Notice notice : List.of(
                new Notice.Terms("id", 64, Map.of("scope.type", "host"), true),
                new Notice.Pause(true),
                new Notice.Exclusion("/kalender/år", true),
                new Notice.End(EndReason.BYTE_LIMIT),
                new Notice.Report(
                        "w", Notice.Activity.IDLE, totals, 9, List.of(new Notice.Claim(3, 1L << 40, true, 2))))) {
            assertThat(NoticeFormat.decode(message(NoticeFormat.encode(notice))))
                    .isEqualTo(notice);
        }
    }

    @Test
    void aForeignOrCutMessageIsRefusedWithItsPlace() {
        byte[] whole = Batch.pack(List.of(NewsFormat.encode(new News.Found(LINK))), false)
                .getFirst();
        assertThatThrownBy(() -> Batch.decode(message(Arrays.copyOf(whole, whole.length - 1))))
                .hasMessage("the message at offset 5 of t-2 is damaged");
        assertThatThrownBy(() -> Batch.decode(message("hello".getBytes(UTF_8))))
                .hasMessageContaining("not from this version");
    }

    private static List<Batch> sent(List<News> news) {
        return Batch.pack(news.stream().map(NewsFormat::encode).toList(), false).stream()
                .map(bytes -> Batch.decode(message(bytes)))
                .toList();
    }

    private static ConsumerRecord<String, byte[]> message(byte[] value) {
        return new ConsumerRecord<>("t", 2, 5, "w", value);
    }
}
