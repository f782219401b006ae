package org.harrow.api.control;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteRangeTest {
    @ParameterizedTest
    @CsvSource({
        "bytes=2-4, bytes 2-4/10",
        "bytes=2-, bytes 2-9/10",
        "bytes=2-99, bytes 2-9/10",
        "bytes=-3, bytes 7-9/10",
        "bytes=-99, bytes 0-9/10",
        "bytes=10-, bytes */10",
        "bytes=-0, bytes */10"
    })
    void aRangeIsCutToTheFile(String asked, String answered) {
        assertThat(ByteRange.asked(asked, null, 10).contentRange()).isEqualTo(answered);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bytes=4-2", "bytes=-", "bytes=0-1,4-5", "lines=1-2"})
    void anyOtherGetsTheWholeFile(String asked) {
        assertThat(ByteRange.asked(asked, null, 10)).isEqualTo(new ByteRange(0, 10, 10, false));
    }

    @Test
    void soDoesAConditionalOne() {
        assertThat(ByteRange.asked("bytes=2-4", "\"tag\"", 10).isPartial()).isFalse();
    }
}
