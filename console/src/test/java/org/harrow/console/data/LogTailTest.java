package org.harrow.console.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTailTest {
    private static final int LINES = 20_000;

    @TempDir
    Path folder;

    @Test
    void pagesThroughEveryWholeLineOnce() throws IOException {
        Optional<Path> log = log();
        List<Integer> numbers = new ArrayList<>();
        for (long before = Long.MAX_VALUE; before > 0; ) {
            LogTail<Integer> page = LogTail.read(
                    log, before, 1500, line -> Optional.of(Integer.valueOf(line.substring(0, line.indexOf(' ')))));
            numbers.addAll(page.found());
            before = page.older();
        }

        assertThat(numbers.reversed())
                .isEqualTo(IntStream.range(0, LINES).boxed().toList());
    }

    @Test
    void givesUpASearchLongBeforeTheStart() throws IOException {
        assertThat(LogTail.read(log(), Long.MAX_VALUE, 1, _ -> Optional.empty()).older())
                .isGreaterThan(1_000_000);
    }

    private Optional<Path> log() throws IOException {
        String text = IntStream.range(0, LINES)
                .mapToObj(i -> i + " " + "é".repeat(i % 500) + "\n")
                .collect(Collectors.joining());
        return Optional.of(Files.writeString(folder.resolve("log"), text + "half a li"));
    }
}
