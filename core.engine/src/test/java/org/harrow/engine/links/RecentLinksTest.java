package org.harrow.engine.links;

import static org.assertj.core.api.Assertions.assertThat;

import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.junit.jupiter.api.Test;

class RecentLinksTest {
    private static final WebUrl PAGE = WebUrl.parse("http://example.org/");

    private static Candidate link(String reference, Hop hop) {
        return Candidate.of(Seed.of(PAGE, "")).follow(new Outlink(PAGE.resolve(reference), hop, ""));
    }

    @Test
    void knowsALinkByItsUrlAndHopUntilItIsCleared() {
        RecentLinks recent = new RecentLinks(8);
        Candidate link = link("a", Hop.LINK);

        assertThat(recent.add(link)).isTrue();
        assertThat(recent.add(link)).isFalse();
        assertThat(recent.contains(link.url(), Hop.LINK.letter())).isTrue();
        assertThat(recent.contains(link.url(), Hop.EMBED.letter())).isFalse();
        recent.clear();
        assertThat(recent.contains(link.url(), Hop.LINK.letter())).isFalse();
    }

    @Test
    void tellsApartLinksThatShareASlotAndDifferInOneCharacter() {
        RecentLinks recent = new RecentLinks(1);
        for (int length = 1; length <= 40; length++) {
            for (int place = 0; place < length; place++) {
                for (char letter = 'b'; letter <= 'z'; letter++) {
                    String path = "a".repeat(place) + letter + "a".repeat(length - place - 1);
                    assertThat(recent.add(link(path, Hop.LINK))).as(path).isTrue();
                }
            }
        }
    }
}
