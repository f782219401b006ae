package org.harrow.engine.frontier;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SequencedSet;
import org.harrow.api.control.Crawl;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * Decides which queue is next. Guarded by the frontier's lock.
 *
 * <p>Every queue with work has one row in the schedule on disk, ordered by time. Rows that are due are taken into the
 * active set while it has room; there a queue is ready, snoozed, waiting for room under the page limit, or busy. It
 * keeps its row meanwhile, so that a restart finds it, and leaves the set when it is empty, has long to wait, or has had
 * its share while others wait.
 */
final class Rota {
    private static final long LONG_WAIT_MILLIS = 45_000;
    private static final int SHARE = 3000;
    private static final int MAX_BURST = 64;

    private record Snooze(long until, HostQueue queue) {}

    private final Table schedule;
    private final QueueTable queues;
    private final FrontierCounts counts;
    private final Deque<HostQueue> ready = new ArrayDeque<>();
    private final PriorityQueue<Snooze> snoozed = new PriorityQueue<>(Comparator.comparingLong(Snooze::until));
    private final SequencedSet<HostQueue> waitingForRoom = new LinkedHashSet<>();
    /** Rows up to this time and key have been taken into the active set. */
    private long takenTime;

    private byte[] takenKey = Keys.FIRST;
    /** No row that has not been taken is due before this. */
    private long nextDue = 1;

    private int capacity;

    Rota(CrawlState state, QueueTable queues, FrontierCounts counts) {
        this.counts = counts;
        this.schedule = state.table("schedule");
        this.queues = queues;
    }

    void setCapacity(int activeQueues) {
        capacity = activeQueues;
    }

    /** The queue has got work; {@code urgent} if no limit can hold that back. */
    void offer(HostQueue queue, boolean urgent, long now) {
        if (queue.turn != null) {
            if (urgent && waitingForRoom.remove(queue)) {
                ready.add(queue);
            }
        } else if (queue.scheduledAt == HostQueue.UNSCHEDULED || (urgent && queue.scheduledAt == HostQueue.HELD)) {
            reschedule(queue, Math.max(now, queue.notBefore));
        }
    }

    /** A queue whose time has come. The caller must give it back in one of the ways below. */
    @Nullable
    HostQueue next(long now) {
        while (!snoozed.isEmpty() && snoozed.peek().until <= now) {
            ready.add(snoozed.poll().queue);
        }
        while (nextDue <= now && queues.activeCount() < capacity) {
            activateDue(now);
        }
        return ready.poll();
    }

    /** Gives a queue back until its {@link HostQueue#notBefore}. */
    void release(HostQueue queue, long now) {
        Turn turn = queue.turn();
        boolean midway = !turn.prerequisites.isEmpty() || turn.current != Turn.NONE;
        if (queue.size == 0 && !midway) {
            leave(queue, HostQueue.UNSCHEDULED);
        } else if (!midway
                && (queue.notBefore - now > LONG_WAIT_MILLIS || (turn.handedOut >= SHARE && nextDue <= now))) {
            leave(queue, Math.max(now, queue.notBefore));
        } else if (queue.notBefore <= now && isInBurst(turn)) {
            ready.addFirst(queue);
        } else if (queue.notBefore <= now) {
            ready.add(queue);
        } else {
            snoozed.add(new Snooze(queue.notBefore, queue));
        }
    }

    void waitForRoom(HostQueue queue) {
        waitingForRoom.add(queue);
    }

    /** A slot has come free, which one waiting queue can take. */
    void roomForOne() {
        if (!waitingForRoom.isEmpty()) {
            ready.add(waitingForRoom.removeFirst());
        }
    }

    void roomChanged() {
        ready.addAll(waitingForRoom);
        waitingForRoom.clear();
    }

    /** Takes a queue out of the active set until that time, or {@link HostQueue#HELD}. */
    void leave(HostQueue queue, long until) {
        queues.deactivate(queue);
        reschedule(queue, until);
    }

    /** Moves the row of a queue that is not active. */
    void reschedule(HostQueue queue, long time) {
        if (queue.scheduledAt != HostQueue.UNSCHEDULED) {
            schedule.remove(key(queue.scheduledAt, queue));
            count(queue, -1);
        }
        queue.scheduledAt = time == HostQueue.UNSCHEDULED ? time : Math.max(time, takenTime + 1);
        if (time != HostQueue.UNSCHEDULED) {
            schedule.put(key(queue.scheduledAt, queue), Keys.of(queue.key));
            count(queue, 1);
            nextDue = Math.min(nextDue, queue.scheduledAt);
        }
    }

    /** Up to {@code limit} rows from that key on. Needs no lock. */
    List<Table.Row> rows(byte[] from, int limit) {
        return schedule.rows(Keys.FIRST, from, limit);
    }

    /** When {@link #next} may have something new without anything else happening. */
    long nextWake() {
        long scheduled = queues.activeCount() < capacity ? nextDue : Long.MAX_VALUE;
        return !ready.isEmpty() ? 0 : Math.min(scheduled, snoozed.isEmpty() ? Long.MAX_VALUE : snoozed.peek().until);
    }

    /** Whether every queue is empty or held. */
    boolean isIdle() {
        return queues.activeCount() == 0 && nextDue == HostQueue.HELD;
    }

    boolean isWaitingForRoom(HostQueue queue) {
        return waitingForRoom.contains(queue);
    }

    Crawl.QueueCounts counts() {
        int active = queues.activeCount();
        return new Crawl.QueueCounts(
                Math.max(0, active - ready.size() - snoozed.size() - waitingForRoom.size()),
                ready.size(),
                snoozed.size(),
                waitingForRoom.size(),
                // A queue that only probes the network is active without a row.
                Math.max(0, counts.scheduled - counts.held - active),
                counts.held,
                counts.queues - counts.scheduled);
    }

    private void count(HostQueue queue, int change) {
        counts.scheduled += change;
        counts.held += queue.scheduledAt == HostQueue.HELD ? change : 0;
    }

    /**
     * A host that needs no gap goes on ahead of those that wait, while its connection is still kept. A burst is at most a
     * quarter of what the host has had, so hosts start side by side and stay about level.
     */
    private static boolean isInBurst(Turn turn) {
        return turn.handedOut % Math.clamp(Integer.highestOneBit(turn.handedOut) / 4, 1, MAX_BURST) != 0;
    }

    private void activateDue(long now) {
        List<Table.Row> rows = rows(Keys.after(takenKey), Math.min(64, capacity - queues.activeCount()));
        nextDue = rows.isEmpty() ? HostQueue.HELD : nextDue;
        for (Table.Row row : rows) {
            long time = ByteBuffer.wrap(row.key()).getLong();
            if (time > now) {
                nextDue = time;
                return;
            }
            takenTime = time;
            takenKey = row.key();
            HostQueue queue = queues.edit(Keys.text(row.value()));
            queues.activate(queue);
            release(queue, now);
        }
    }

    private static byte[] key(long time, HostQueue queue) {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(time)
                .putInt(queue.id)
                .array();
    }
}
