package org.harrow.write.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortedLinesTest {
    @TempDir
    Path directory;

    @Test
    void sortsAlikeInMemoryAndOverSeveralMergesAndLeavesNoFile() throws IOException {
        List<String> lines = new Random(7)
                .ints(5000, 0, 3000)
                .mapToObj(number -> "é" + number)
                .toList();
        for (long memory : List.of(1_000L, 100_000L, 10_000_000L)) {
            List<String> result = new ArrayList<>();
            try (SortedLines sorted = new SortedLines(directory, memory)) {
                for (String line : lines) {
                    sorted.add(line);
                }
                sorted.drain(result::add);
            }
            assertThat(result).isEqualTo(lines.stream().sorted().toList());
            assertThat(directory).isEmptyDirectory();
        }
    }
}
