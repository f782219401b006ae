package org.harrow.api.bulk;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.harrow.api.plugin.Visit;

/**
 * The heap that one visit may fill with what it makes of a body, such as a document or a list of links.
 *
 * <p>Every visit may use a little. A few at a time may use more, and a single one a quarter of the heap; the others wait
 * their turn. Places are taken in that order and the holder of the last waits for nothing, so visits cannot deadlock.
 *
 * <pre>{@code
 * try (HeapShare.Claim claim = HeapShare.of(visit).claim()) {
 *     if (claim.add(width * height * 4L)) { ... }
 * }
 * }</pre>
 */
public final class HeapShare implements AutoCloseable {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** The most that one visit can have. */
    public static final long MAX_BYTES = HEAP / 4;

    /** What a visit may use while it holds no place, a common place, and the largest place too. */
    private static final long[] CEILINGS = {Math.max(512 << 10, HEAP / 1024), HEAP / 64, MAX_BYTES};

    private static final Semaphore[] PLACES = {new Semaphore(8, true), new Semaphore(1, true)};

    private final Visit visit;
    private long used;
    private int places;
    private boolean closed;

    private HeapShare(Visit visit) {
        this.visit = visit;
    }

    /** The visit's share, which all its processors draw on. */
    public static HeapShare of(Visit visit) {
        return visit.memo(HeapShare.class, () -> new HeapShare(visit));
    }

    /** An empty part of this share, for one thread. */
    public Claim claim() {
        return new Claim();
    }

    /** Bytes that count against the share until the claim is closed, or until the visit ends if it is kept. */
    public final class Claim implements AutoCloseable {
        private long claimed;

        private Claim() {}

        /** Waits until there is room for more bytes. False if there never will be, or the visit was cancelled. */
        public boolean add(long bytes) {
            boolean granted = take(bytes);
            claimed += granted ? bytes : 0;
            return granted;
        }

        /** Leaves what was added so far to the visit's end. */
        public void keep() {
            claimed = 0;
        }

        /** Gives back what was added and not kept. The claim can be used again. */
        @Override
        public void close() {
            giveBack(claimed);
            claimed = 0;
        }
    }

    /** For the visit's end. */
    @Override
    public synchronized void close() {
        closed = true;
        giveBack(used);
    }

    private boolean take(long bytes) {
        while (true) {
            int wanted;
            synchronized (this) {
                if (closed || bytes > MAX_BYTES - used) {
                    return false;
                }
                if (used + bytes <= CEILINGS[places]) {
                    used += bytes;
                    return true;
                }
                wanted = places;
            }
            if (visit.isCancelled() || !awaitPlace(wanted)) {
                return false;
            }
        }
    }

    /** Waits briefly and outside the lock, since the visit may be cancelled or ended meanwhile. False if interrupted. */
    private boolean awaitPlace(int wanted) {
        try {
            if (PLACES[wanted].tryAcquire(200, TimeUnit.MILLISECONDS)) {
                synchronized (this) {
                    if (closed || places != wanted) {
                        PLACES[wanted].release();
                    } else {
                        places++;
                    }
                }
            }
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void giveBack(long bytes) {
        used = Math.max(0, used - bytes);
        while (places > 0 && used <= CEILINGS[places - 1]) {
            PLACES[--places].release();
        }
    }
}
