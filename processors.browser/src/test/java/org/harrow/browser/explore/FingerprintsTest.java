package org.harrow.browser.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FingerprintsTest {
    private final Fingerprints fingerprints = new Fingerprints();

    @Test
    void clocksAndRandomIdsMakeNoNewState() {
        assertThat(of("/", "At 9:59:59 AM")).isEqualTo(of("/", "At 10:00:00 PM"));
        assertThat(of("/", "2026-01-02T10:00:00.123Z")).isEqualTo(of("/", "2026-01-02T10:00:07.456Z"));
        assertThat(of("/", "5 seconds ago")).isEqualTo(of("/", "2 minutes ago"));
        assertThat(of("/?t=1767225600000", "0.8123456789012"))
                .isEqualTo(of("/?t=1767225600999#top", "0.1234567890123"));
        assertThat(of("/", "3f2b8c1e-0000-4000-8000-123456789abc"))
                .isEqualTo(of("/", "aaaaaaaa-1111-4222-8333-cba987654321"));
    }

    @Test
    void otherNumbersAndRoutesDo() {
        assertThat(of("/", "Page 2")).isNotEqualTo(of("/", "Page 3"));
        assertThat(of("/", "2026-01-02")).isNotEqualTo(of("/", "2026-01-03"));
        assertThat(of("/a", "Same")).isNotEqualTo(of("/b", "Same"));
    }

    @Test
    void learnsWhichPlacesChangeByThemselves() {
        fingerprints.learn(snapshot("/", "Visitor 1", "Home"), snapshot("/", "Visitor 2", "Home"));

        assertThat(of("/", "Visitor 7", "Home"))
                .isEqualTo(of("/", "Visitor 8", "Home"))
                .isNotEqualTo(of("/", "Visitor 7", "Away"));
    }

    private String of(String target, String... texts) {
        return fingerprints.of(snapshot(target, texts));
    }

    private static Snapshot snapshot(String target, String... texts) {
        Map<String, String> parts = new LinkedHashMap<>();
        for (String text : texts) {
            parts.put("place " + parts.size(), text);
        }
        return new Snapshot("https://example.org" + target, "", parts, List.of());
    }
}
