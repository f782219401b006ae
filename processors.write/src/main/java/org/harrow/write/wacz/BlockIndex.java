package org.harrow.write.wacz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.harrow.write.io.Json;
import org.harrow.write.io.Sha256Stream;

/**
 * Writes sorted CDXJ lines as gzipped blocks, with a summary of where each block starts, so that a replay tool loads
 * only the block that it needs. One thread may use it.
 */
final class BlockIndex {
    static final String BLOCKS = "index.cdx.gz";
    static final String SUMMARY = "index.idx";

    private static final int BLOCK_BYTES = 512 << 10;

    private final OutputStream blocks;
    private final OutputStream summary;
    private final ByteArrayOutputStream block = new ByteArrayOutputStream();
    private String firstKeyAndTime = "";
    private String lastKey = "";
    private long offset;

    BlockIndex(OutputStream blocks, OutputStream summary) throws IOException {
        this.blocks = blocks;
        this.summary = summary;
        summarize("!meta 0", Json.object("format", "cdxj-gzip-1.0", "filename", BLOCKS));
    }

    void add(String line) throws IOException {
        String key = line.substring(0, line.indexOf(' '));
        // A URL's captures stay in one block, so that a lookup finds them all.
        if (block.size() >= BLOCK_BYTES && !key.equals(lastKey)) {
            flush();
        }
        if (block.size() == 0) {
            firstKeyAndTime = line.substring(0, line.indexOf(' ', key.length() + 1));
        }
        lastKey = key;
        block.write((line + "\n").getBytes(UTF_8));
    }

    /** Ends the current block. */
    void flush() throws IOException {
        Sha256Stream hashed = new Sha256Stream(blocks);
        try (OutputStream gzip = new GZIPOutputStream(hashed, 1 << 16)) {
            block.writeTo(gzip);
        }
        Sha256Stream.Sum sum = hashed.finish();
        if (block.size() > 0) {
            summarize(
                    firstKeyAndTime,
                    Json.object(
                            "offset",
                            offset,
                            "length",
                            sum.size(),
                            "digest",
                            "sha256:" + sum.sha256(),
                            "filename",
                            BLOCKS));
        }
        offset += sum.size();
        block.reset();
    }

    private void summarize(String start, Map<String, Object> fields) throws IOException {
        summary.write((start + " " + Json.write(fields) + "\n").getBytes(UTF_8));
    }
}
