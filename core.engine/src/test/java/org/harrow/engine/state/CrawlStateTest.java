package org.harrow.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.harrow.api.spi.CommittedFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrawlStateTest {
    private static final byte[] VALUE = {1};

    @TempDir
    Path job;

    private final List<Path> sealed = new ArrayList<>();

    @Test
    void aCheckpointReplacesOneThatACrashCutShort() throws IOException {
        Path unfinished = Files.createDirectories(job.resolve("checkpoints/cp00001-20300101000000"));
        try (CrawlState state = open()) {
            new Checkpoints(job.resolve("checkpoints")).save(state, "20300102000000");
        }
        assertThat(unfinished).doesNotExist();
        assertThat(job.resolve("checkpoints/cp00001-20300102000000/valid")).exists();
    }

    @Test
    void recoveryCutsFilesAndStoresBackToTheLastCommit() throws IOException {
        Path log = job.resolve("launch/crawl.log");
        Path warc = job.resolve("launch/warcs/a.warc");
        try (CrawlState state = open()) {
            state.journal().append(log).append(UTF_8.encode("one\n"));
            state.journal().create(warc).append(UTF_8.encode("record"));
            state.store("s").put("kept", VALUE);
            state.commit();
            state.store("s").put("lost", VALUE);
            state.journal().create(job.resolve("launch/warcs/b.warc"));
        }
        Files.writeString(log, "torn", StandardOpenOption.APPEND);
        Files.writeString(Path.of(warc + ".open"), "torn", StandardOpenOption.APPEND);

        try (CrawlState state = recovered()) {
            assertThat(state.store("s").get("kept")).isPresent();
            assertThat(state.store("s").get("lost")).isEmpty();
        }
        assertThat(log).hasContent("one\n");
        assertThat(warc).hasContent("record");
        assertThat(job.resolve("launch/warcs").toFile().list()).containsExactly("a.warc");
        assertThat(sealed).containsExactly(warc);
    }

    @Test
    void whatWasAppendedDuringTheSyncSurvivesAPowerCut() throws IOException {
        Path log = job.resolve("launch/crawl.log");
        Path warc = job.resolve("launch/a.warc");
        try (CrawlState state = open()) {
            for (CommittedFile file :
                    List.of(state.journal().append(log), state.journal().create(warc))) {
                file.append(UTF_8.encode("synced "));
                state.beforeCommit(() -> assertThatNoException().isThrownBy(() -> file.append(UTF_8.encode("late"))));
            }
            state.commit();
        }
        // The disk may have taken none of the later bytes, or only the file's new length.
        Files.writeString(log, "synced ");
        Files.writeString(Path.of(warc + ".open"), "synced \0\0\0\0\0\0");

        recovered().close();
        assertThat(log).hasContent("synced late");
        assertThat(warc).hasContent("synced late");
    }

    @Test
    void aLogThatIsRotatedFailsNoCommit() throws IOException {
        Path moved = job.resolve("launch/moved.log");
        Path cut = job.resolve("launch/cut.log");
        try (CrawlState state = open()) {
            for (Path log : List.of(moved, cut)) {
                CommittedFile file = state.journal().append(log);
                state.beforeCommit(() -> assertThatNoException().isThrownBy(() -> file.append(UTF_8.encode("line "))));
            }
            state.commit();
            Files.move(moved, job.resolve("launch/moved.log.1"));
            Files.writeString(cut, "");
            state.commit();
        }
        recovered().close();
        assertThat(job.resolve("launch/moved.log.1")).hasContent("line line ");
        assertThat(cut).hasContent("line ");
    }

    @Test
    void aSealedFileGetsItsNameOnlyWithTheCommit() throws IOException {
        Path warc = job.resolve("launch/a.warc");
        try (CrawlState state = open()) {
            CommittedFile file = state.journal().create(warc);
            file.append(UTF_8.encode("record"));
            file.seal();
            assertThat(warc).doesNotExist();
            state.commit();
            assertThat(warc).hasContent("record");
        }
        recovered().close();
        assertThat(warc).hasContent("record");
    }

    @Test
    void halfASectionIsNeverCommitted() throws IOException {
        try (CrawlState state = open()) {
            assertThatThrownBy(() -> state.atomically((Runnable) () -> {
                        state.store("s").put("half", VALUE);
                        throw new UncheckedIOException(new IOException("No space left on device"));
                    }))
                    .isInstanceOf(UncheckedIOException.class);
            assertThatThrownBy(state::commit).hasMessageContaining("not committed");
        }
    }

    @Test
    void closingLeavesLittleForTheNextOpeningToRead() throws IOException {
        try (CrawlState state = open()) {
            state.store("s").put("key", new byte[3 << 20]);
            state.commit();
        }
        assertThat(Files.size(new StateFolder(job.resolve("state")).logFiles().getLast()))
                .isLessThan(1 << 20);
        try (CrawlState state = open()) {
            assertThat(state.store("s").get("key")).isPresent();
        }
    }

    @Test
    void anInterruptedCallerDoesNoHarm() throws IOException {
        try (CrawlState state = open()) {
            Thread.currentThread().interrupt();
            state.store("s").put("key", new byte[3 << 20]);
            assertThat(Thread.interrupted()).isTrue();
            state.commit();
            assertThat(state.store("s").get("key")).isPresent();
        }
    }

    @Test
    void stateThatLostItsLastCommitsIsRefusedAndLeftAlone() throws IOException {
        Path log = job.resolve("state/00000001.jdb");
        long early;
        try (CrawlState state = open()) {
            state.store("s").put("early", VALUE);
            state.commit();
            early = Files.size(log);
            state.store("s").put("late", VALUE);
            state.commit();
        }
        byte[] cut = Arrays.copyOf(Files.readAllBytes(log), (int) early + 10);
        Files.write(log, cut);
        assertThatThrownBy(this::open).hasMessageContaining("is damaged");
        assertThat(log).hasBinaryContent(cut);
    }

    @Test
    void aHoleInTheLogIsDamageOnlyIfItsCommitWasSynced() throws IOException {
        Path log = job.resolve("state/00000001.jdb");
        Path witness = job.resolve("state/commit");
        byte[] earlyWitness;
        byte[] torn;
        try (CrawlState state = open()) {
            state.store("s").put("early", VALUE);
            state.commit();
            earlyWitness = Files.readAllBytes(witness);
            state.store("s").put("late", "x".repeat(20_000).getBytes(UTF_8));
            state.commit();
            torn = Files.readAllBytes(log);
        }
        Arrays.fill(torn, torn.length - 10_000, torn.length - 6_000, (byte) 0);
        Files.write(log, torn);
        assertThatThrownBy(this::open).hasMessageContaining("is damaged");
        assertThat(log).hasBinaryContent(torn);

        // As after a power cut during the sync, when the disk had taken some of the pages.
        Files.write(witness, earlyWitness);
        try (CrawlState state = open()) {
            assertThat(state.store("s").get("early")).isPresent();
            assertThat(state.store("s").get("late")).isEmpty();
        }
    }

    @Test
    void scansStayWithinTheirStore() throws IOException {
        try (CrawlState state = open()) {
            List<String> keys =
                    IntStream.range(100, 700).mapToObj(number -> "k" + number).toList();
            keys.forEach(key -> state.store("a").put(key, VALUE));
            state.store("a").put("other", VALUE);
            state.store("ab").put("k1", VALUE);
            List<String> found = new ArrayList<>();
            state.store("a").scan("k", (key, _) -> found.add(key));
            assertThat(found).isEqualTo(keys);
        }
    }

    private CrawlState open() throws IOException {
        return new CrawlState(new StateFolder(job.resolve("state")), job, sealed::add);
    }

    private CrawlState recovered() throws IOException {
        CrawlState state = open();
        state.journal().recover(job.resolve("launch"));
        return state;
    }
}
