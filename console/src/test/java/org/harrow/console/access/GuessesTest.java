package org.harrow.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.harrow.api.control.WebAccess;
import org.junit.jupiter.api.Test;

class GuessesTest {
    private Instant now = Instant.EPOCH;
    private final Guesses guesses = new Guesses(() -> now);

    @Test
    void waitsDoubleUpToAMinuteAndHoldForTheRightPasswordToo() {
        IntStream.range(0, 4).forEach(_ -> guesses.attempt("192.0.2.1", () -> false));
        List<Long> waits = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            guesses.attempt("192.0.2.1", () -> false);
            WebAccess.Admission early = guesses.attempt("192.0.2.1", () -> true);
            assertThat(early.granted()).isFalse();
            waits.add(early.retryAfter().toSeconds());
            now = now.plus(early.retryAfter());
            assertThat(guesses.attempt("192.0.2.1", () -> true).granted()).isTrue();
        }

        assertThat(waits).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
    }

    @Test
    void countsANetworkAsOneAndLetsOthersIn() {
        IntStream.range(1, 6).forEach(i -> guesses.attempt("[2001:db8::" + i + "]", () -> false));

        assertThat(guesses.attempt("[2001:db8::99]", () -> true).granted()).isFalse();
        assertThat(guesses.attempt("192.0.2.1", () -> true).granted()).isTrue();
    }
}
