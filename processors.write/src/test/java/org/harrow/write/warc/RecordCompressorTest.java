package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.plugin.Spool;
import org.harrow.testkit.TestJob;
import org.harrow.write.TestLaunch;
import org.harrow.write.io.Libdeflate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netpreserve.jwarc.WarcReader;

class RecordCompressorTest {
    private static final byte[] TEXT =
            "<p>The same words, again and again.</p>\n".repeat(20_000).getBytes(UTF_8);

    @TempDir
    Path directory;

    @Test
    void bothDeflatersKeepEveryByteFromMemoryAndFromDisk() throws IOException {
        ByteArrayOutputStream mixed = new ByteArrayOutputStream();
        for (int i = 0; i < 9; i++) {
            mixed.write(TEXT);
            mixed.write(TestLaunch.noise(300_000 + i));
        }
        for (boolean libdeflate : List.of(Libdeflate.loads(), false)) {
            try (RecordCompressor compressor = new RecordCompressor(libdeflate);
                    TestJob job = new TestJob(directory)) {
                for (byte[] block : List.of(new byte[0], TEXT, TestLaunch.noise(50_000), mixed.toByteArray())) {
                    Spool spool = job.visit("http://example.org/").spool();
                    spool.write(block);
                    PendingRecord record = new RecordHeader(
                                    "metadata", RecordHeader.newId(), RecordHeader.date(Instant.EPOCH))
                            .around("a/b", spool.body());
                    ByteArrayOutputStream member = new ByteArrayOutputStream();
                    compressor.write(record, 4, member);

                    try (WarcReader reader = new WarcReader(new ByteArrayInputStream(member.toByteArray()))) {
                        assertThat(Arrays.mismatch(
                                        reader.next().orElseThrow().body().stream()
                                                .readAllBytes(),
                                        block))
                                .isEqualTo(-1);
                        assertThat(reader.next()).isEmpty();
                    }
                    assertThat(member.size()).isLessThan(block.length > 50_000 ? block.length / 2 : block.length + 400);
                }
            }
        }
    }

    @Test
    void tellsCompressedBytesFromText() throws IOException {
        byte[] numbers = new Random(1).ints(20_000).boxed().toList().toString().getBytes(UTF_8);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(numbers);
        }
        assertThat(Entropy.isIncompressible(numbers, 0, numbers.length)).isFalse();
        assertThat(Entropy.isIncompressible(packed.toByteArray(), 0, packed.size()))
                .isTrue();
    }
}
