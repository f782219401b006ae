package org.harrow.extract.pdf;

import java.io.IOException;
import java.io.InputStream;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadView;
import org.harrow.api.plugin.Body;

/** A body as PDFBox reads it: at random, a block at a time, and against a budget. */
final class MeteredSource implements RandomAccessRead {
    private static final int BLOCK = 8 << 10;

    /** The parser reads most bytes two or three times, and the densest syntax makes some 40 bytes of objects of each. */
    private static final int HEAP_PER_READ = 12;

    private final Body body;
    private final Budget budget;
    private final byte[] block = new byte[BLOCK];
    private long blockStart = -BLOCK;
    private long position;

    MeteredSource(Body body, Budget budget) {
        this.body = body;
        this.budget = budget;
    }

    @Override
    public int read() throws IOException {
        if (isEOF()) {
            return -1;
        }
        budget.spend(HEAP_PER_READ);
        int offset = offsetInBlock();
        position++;
        return block[offset] & 0xFF;
    }

    /** Only streams are read in bulk, and they are copied at most twice, when they are decrypted. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (isEOF()) {
            return -1;
        }
        int count = (int) Math.min(length, length() - position);
        budget.spend(2L * count);
        for (int done = 0; done < count; ) {
            int from = offsetInBlock();
            int step = Math.min(count - done, BLOCK - from);
            System.arraycopy(block, from, into, offset + done, step);
            done += step;
            position += step;
        }
        return count;
    }

    private int offsetInBlock() throws IOException {
        if (position < blockStart || position >= blockStart + BLOCK) {
            budget.settle();
            // The parser often steps back a little.
            blockStart = Math.max(0, position - BLOCK / 8);
            try (InputStream in = body.open()) {
                in.skipNBytes(blockStart);
                in.readNBytes(block, 0, BLOCK);
            }
        }
        return (int) (position - blockStart);
    }

    @Override
    public long getPosition() {
        return position;
    }

    @Override
    public void seek(long to) throws IOException {
        if (to < 0) {
            throw new IOException("the PDF names a position before its start");
        }
        position = Math.min(to, length());
    }

    @Override
    public long length() {
        return body.size();
    }

    @Override
    public boolean isEOF() {
        return position >= length();
    }

    /** A view moves its source's position, so it gets a source of its own. */
    @Override
    public RandomAccessReadView createView(long start, long length) {
        budget.spend(BLOCK);
        return new RandomAccessReadView(new MeteredSource(body, budget), start, length);
    }

    @Override
    public boolean isClosed() {
        return false;
    }

    @Override
    public void close() {
        // No file stays open between reads.
    }
}
