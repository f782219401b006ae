package org.harrow.extract.pdf;

import java.io.UncheckedIOException;
import java.time.Duration;
import org.harrow.api.plugin.HeapShare;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.LimitReachedException;
import org.harrow.extract.Turns;

/**
 * The heap and time that one PDF may take. PDFBox keeps what it parses, so whatever it reads is paid for. A limit is
 * thrown unchecked, because PDFBox recovers from IOExceptions and carries on.
 */
final class Budget implements AutoCloseable {
    private static final int INSTALMENT = 64 << 10;

    private final HeapShare.Claim heap;
    private final Turns turns = new Turns();
    private Duration timeLeft;
    private long since = System.nanoTime();
    private long owed;

    Budget(Visit visit, Duration timeout) {
        heap = HeapShare.of(visit).claim();
        timeLeft = timeout;
    }

    void spend(long heapBytes) {
        owed += heapBytes;
        if (owed >= INSTALMENT) {
            settle();
        }
    }

    /** Time spent waiting, for heap or for a turn, does not count. */
    void settle() {
        timeLeft = timeLeft.minusNanos(System.nanoTime() - since);
        if (timeLeft.isNegative()) {
            throw new UncheckedIOException(new LimitReachedException("pdf-timeout"));
        }
        if (!heap.add(owed)) {
            throw new UncheckedIOException(new LimitReachedException("heap"));
        }
        turns.count(INSTALMENT);
        owed = 0;
        since = System.nanoTime();
    }

    @Override
    public void close() {
        heap.close();
    }
}
