package org.harrow.extract.pdf;

import java.io.UncheckedIOException;
import java.time.Duration;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.bulk.Turns;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.LimitReachedException;

/**
 * The heap and time that one PDF may take. PDFBox keeps what it parses, so whatever it reads is paid for. A limit is
 * thrown unchecked, because PDFBox recovers from IOExceptions and carries on.
 */
final class Budget implements AutoCloseable {
    private static final int INSTALMENT = 64 << 10;
    private static final int STEPS_PER_SETTLING = 1024;

    private final HeapShare.Claim heap;
    private final Turns turns = new Turns();
    private Duration timeLeft;
    private long since = System.nanoTime();
    private long owed;
    private long steps;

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

    /** What was paid for is no longer in use, and pays for what comes next. */
    void refund(long heapBytes) {
        owed -= heapBytes;
    }

    /** Counts a step of work that may cost no heap. */
    void tick() {
        if (++steps % STEPS_PER_SETTLING == 0) {
            settle();
        }
    }

    /** Time spent waiting, for heap or for a turn, does not count. */
    void settle() {
        timeLeft = timeLeft.minusNanos(System.nanoTime() - since);
        if (timeLeft.isNegative()) {
            throw new UncheckedIOException(new LimitReachedException("pdf-timeout"));
        }
        if (!heap.add(Math.max(0, owed))) {
            throw new UncheckedIOException(new LimitReachedException("heap"));
        }
        turns.count(INSTALMENT);
        owed = Math.min(0, owed);
        since = System.nanoTime();
    }

    @Override
    public void close() {
        heap.close();
    }
}
