package org.harrow.engine.report.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.harrow.api.control.UrlLog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogIndexTest {
    private static final int LINES = 16_000;
    private static final String TITLE = "Größe ☃ ".repeat(160);

    private LogIndex index;

    @BeforeEach
    void create(@TempDir Path folder) {
        index = new LogIndex(folder.resolve("crawl.jsonl"), folder.resolve("index"));
    }

    @Test
    void everyLineIsFoundWhereverRunsAndSpansEnd() throws IOException {
        long committed = append(0, LINES);
        append(LINES, LINES + 100);
        index.extendTo(committed);

        assertThat(committed / Run.SPAN).isEqualTo(7);
        assertThat(files()).as("runs of four, two and one spans").isEqualTo(3);
        try (UrlLog log = index.open()) {
            for (int page = 0; page < LINES + 100; page++) {
                assertThat(log.lastLine("/" + page)).contains(line("/" + page, 200));
            }
            assertThat(log.lastLine("/never")).isEmpty();
        }
    }

    @Test
    void aLineThatStartsExactlyWithASpanIsFound() throws IOException {
        String first = line("/first", 200) + " ";
        Files.writeString(index.log(), first + " ".repeat(Run.SPAN - first.getBytes(UTF_8).length - 1) + "\n");
        index.extendTo(append(0, 3_000));

        try (UrlLog log = index.open()) {
            assertThat(log.lastLine("/0")).contains(line("/0", 200));
        }
    }

    @Test
    void theNewestLineOfAUrlWinsInOneRunAndAcrossRuns() throws IOException {
        write(line("/again", 503) + "\n" + line("/again", 502) + "\n" + line("/later", 503) + "\n");
        append(0, LINES / 2);
        write(line("/later", 200) + "\n");
        index.extendTo(append(LINES / 2, LINES));

        try (UrlLog log = index.open()) {
            assertThat(log.lastLine("/again")).contains(line("/again", 502));
            assertThat(log.lastLine("/later")).contains(line("/later", 200));
        }
    }

    @Test
    void whatACrashCutsOffIsForgottenAndWhatItLeavesBehindIsCleared() throws IOException {
        long committed = append(0, 5_000);
        append(5_000, 10_000);
        index.extendTo(committed);
        try (RandomAccessFile file = new RandomAccessFile(index.log().toFile(), "rw")) {
            file.setLength(committed);
        }
        Files.writeString(index.folder().resolve("draft"), "torn");
        Files.writeString(index.folder().resolve("0-" + Run.SPAN), "merged already");

        index.extendTo(append(20_000, 24_000));

        assertThat(files()).isEqualTo(1);
        try (UrlLog log = index.open()) {
            assertThat(log.lastLine("/7000")).isEmpty();
            assertThat(Stream.of(log.lastLine("/0"), log.lastLine("/4999"), log.lastLine("/20000")))
                    .allMatch(line -> line.isPresent());
        }
    }

    @Test
    void withoutAnIndexTheLogItselfIsRead() throws IOException {
        try (UrlLog absent = index.open()) {
            assertThat(absent.lastLine("/0")).isEmpty();
        }
        append(0, 5_000);
        try (UrlLog log = index.open()) {
            assertThat(log.lastLine("/0")).contains(line("/0", 200));
        }
    }

    @Test
    void aTornLineAndATitleThatImitatesTheFieldAreNoEntries() throws IOException {
        String odd = line("/?\\\\\\\"", 200);
        write(line("/a", 200) + "\n" + odd
                + "\n{\"url\":\"/b\",\"title\":\"\\\"url\\\":\\\"/a\\\"\"}\n{\"url\":\"/a\",\"vi");

        try (UrlLog log = index.open()) {
            assertThat(log.lastLine("/a")).contains(line("/a", 200));
            assertThat(log.lastLine("/?\\\"")).contains(odd);
        }
    }

    private long append(int from, int to) throws IOException {
        try (Writer out = Files.newBufferedWriter(index.log(), CREATE, APPEND)) {
            for (int page = from; page < to; page++) {
                out.append(line("/" + page, 200)).append('\n');
            }
        }
        return Files.size(index.log());
    }

    private void write(String text) throws IOException {
        Files.writeString(index.log(), text, CREATE, APPEND);
    }

    private long files() throws IOException {
        try (Stream<Path> files = Files.list(index.folder())) {
            return files.count();
        }
    }

    private static String line(String url, int status) {
        return "{\"status\":" + status + ",\"url\":\"" + url + "\",\"title\":\"" + TITLE + "\"}";
    }
}
