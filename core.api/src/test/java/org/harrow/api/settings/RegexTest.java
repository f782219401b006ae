package org.harrow.api.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RegexTest {
    private static final String LONG_URL = "http://example.org/" + "a".repeat(2_000);

    @Test
    void aMatchThatBacktracksWithoutEndIsGivenUp() {
        Regex runaway = new Regex("(.*a){20}b");

        assertThatThrownBy(() -> runaway.isFoundIn(LONG_URL)).hasMessageContaining("'(.*a){20}b' backtracks");
        assertThatThrownBy(() -> runaway.matchesWhole(LONG_URL)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> runaway.replaceAll(LONG_URL, "")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aQuadraticPatternStillGetsItsAnswer() {
        assertThat(new Regex(".*\\.pdf").isFoundIn(LONG_URL)).isFalse();
    }
}
