package org.harrow.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.harrow.api.control.RefusedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://example.org/a?b=1&c=$(lb)|d;e",
                "\\.(pdf|zip)$",
                "http://example.org/it's?q='x",
                "007",
                "{x}*[1]"
            })
    void aPastedWordStaysAsItIs(String word) {
        assertThat(Words.split("why " + word)).isEqualTo(new Words(List.of("why", word), false, ""));
    }

    @Test
    void quotesGroupAndMayFollowAnEqualsSign() {
        assertThat(Words.split("set  k '[a, b]' --set=\"x; y\" name='a | b' ''").words())
                .containsExactly("set", "k", "[a, b]", "--set=x; y", "name=a | b", "");
    }

    @Test
    void aLonePipeOrAFinalSemicolonEndsTheCommand() {
        assertThat(Words.split("chains | grep html")).isEqualTo(new Words(List.of("chains"), true, " grep html"));
        assertThat(Words.split("pause a; status a")).isEqualTo(new Words(List.of("pause", "a"), false, " status a"));
    }

    @Test
    void anOpenQuoteIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> Words.split("why 'x"))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("column 5");
    }
}
