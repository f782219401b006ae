package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.harrow.api.control.Crawl;
import org.harrow.api.settings.Quantities;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Table;

/** What the operator and the reports see of the queues, and change in them. For engine threads. */
public final class QueueControl {
    private static final int BATCH = 512;
    private static final int EXAMPLES = 20;

    /** One host, as of the last commit. */
    public record Host(String name, long queued, HostTotals totals, boolean parked, String waitsFor) {}

    private final Frontier frontier;
    private final Dispenser dispenser;

    public QueueControl(Frontier frontier, Dispenser dispenser) {
        this.frontier = frontier;
        this.dispenser = dispenser;
    }

    /** Puts back whatever waits for a limit to be raised or a fault to be mended; it is held again if that is not so. */
    public void releaseHeld(boolean unpark) {
        byte[] from = Keys.of(unpark ? frontier.now() : HostQueue.HELD);
        List<Table.Row> rows = frontier.rota.rows(from, BATCH);
        while (!rows.isEmpty()) {
            for (Table.Row row : rows) {
                frontier.change(() -> release(frontier.queues.edit(Keys.text(row.value())), unpark));
            }
            rows = frontier.rota.rows(Keys.after(rows.getLast().key()), BATCH);
            frontier.state.commitIfLarge();
        }
        if (frontier.patch) {
            return;
        }
        for (Shelf shelf : List.of(frontier.overBudget, frontier.unstored)) {
            shelf.items().forEach(item -> {
                frontier.change(() -> {
                    if (unshelve(shelf, item)) {
                        frontier.enqueue(item.uri());
                    }
                });
                frontier.state.commitIfLarge();
            });
        }
    }

    public void setPaused(WebUrl url, boolean paused) {
        frontier.change(() -> {
            HostQueue queue = frontier.queues.edit(url);
            queue.paused = paused;
            if (!paused) {
                dispenser.resumed(queue);
                release(queue, true);
            }
        });
    }

    /**
     * Removes the queued URIs that match, except those in flight, and shows each to {@code dropped} in its atomic section.
     *
     * @param suspect a quick test, which is true at least of all that are unwanted
     */
    public Crawl.Dropped drop(
            Predicate<QueuedUri.Outline> suspect,
            Predicate<QueuedUri> unwanted,
            boolean preview,
            Consumer<QueuedUri> dropped) {
        AtomicLong count = new AtomicLong();
        List<WebUrl> examples = new ArrayList<>();
        BiConsumer<QueuedUri, BooleanSupplier> dropOne = (uri, removal) -> {
            boolean gone = preview
                    ? !frontier.isSuperseded(uri)
                    : frontier.state.atomically(() -> remove(uri, removal, dropped));
            if (gone && count.incrementAndGet() <= EXAMPLES) {
                examples.add(uri.url());
            }
            frontier.state.commitIfLarge();
        };
        frontier.state.commit();
        frontier.entries
                .all(suspect)
                .filter(entry -> unwanted.test(entry.uri()))
                .forEach(entry -> dropOne.accept(entry.uri(), () -> dequeue(entry)));
        for (Shelf shelf : List.of(frontier.overBudget, frontier.unstored)) {
            shelf.items()
                    .filter(item -> unwanted.test(item.uri()))
                    .forEach(item -> dropOne.accept(item.uri(), () -> unshelve(shelf, item)));
        }
        return new Crawl.Dropped(count.get(), List.copyOf(examples));
    }

    /** Queues that have work, those that have waited longest first. */
    public List<Crawl.Queue> queues(int limit) {
        return frontier.read(() -> frontier.rota.rows(Keys.FIRST, limit).stream()
                .flatMap(row -> frontier.queues.peek(Keys.text(row.value())).stream())
                .filter(queue -> queue.size > 0)
                .map(queue -> new Crawl.Queue(
                        queue.host, queue.size, queue.totals.get(HostTotals.Figure.DONE), waitsFor(queue)))
                .toList());
    }

    public Crawl.QueueCounts counts() {
        return frontier.read(frontier.rota::counts);
    }

    public Stream<Host> hosts() {
        return frontier.queues
                .stored()
                .map(queue -> new Host(queue.host, queue.size, queue.totals, queue.health.parks > 0, queue.waitsFor));
    }

    /** What the URL's queue waits for, if the URL is in it. */
    public Optional<String> waiting(WebUrl url, String seenKey) {
        SeenSet.Mark mark = frontier.seen.get(seenKey);
        if (mark.claim() == 0 || mark.claim() == SeenSet.DONE) {
            return Optional.empty();
        } else if (mark.overBudget()) {
            return Optional.of("a higher budget for its seed (limits.pages-per-seed)");
        }
        return frontier.read(() -> frontier.queues.peek(Surt.queueKey(url)).map(this::waitsFor));
    }

    private void release(HostQueue queue, boolean unpark) {
        boolean parked = queue.health.parks > 0;
        if (queue.turn != null || queue.size == 0 || (parked ? !unpark : queue.scheduledAt != HostQueue.HELD)) {
            return;
        }
        if (parked) {
            frontier.setParks(queue, 0);
            queue.health.failedUrls = 0;
            queue.health.slowdown = 0;
            queue.notBefore = 0;
        }
        queue.waitsFor = "";
        frontier.rota.reschedule(queue, Math.max(frontier.now(), queue.notBefore));
    }

    private boolean remove(QueuedUri uri, BooleanSupplier removal, Consumer<QueuedUri> dropped) {
        boolean counted = frontier.change(() -> {
            boolean superseded = frontier.isSuperseded(uri);
            if (!removal.getAsBoolean()) {
                return false;
            } else if (superseded) {
                frontier.counts.superseded = Math.max(0, frontier.counts.superseded - 1);
            } else if (frontier.seen.get(uri.seenKey()).claim() != SeenSet.DONE) {
                frontier.seen.forget(uri.seenKey());
            }
            return !superseded;
        });
        if (counted) {
            dropped.accept(uri);
        }
        return counted;
    }

    private boolean dequeue(QueueEntries.Entry entry) {
        HostQueue queue = frontier.queues.edit(entry.uri().url());
        boolean inFlight = queue.turn != null && queue.turn.busy && queue.turn.visited == entry.position();
        if (inFlight || frontier.entries.at(queue, entry.position()).isEmpty()) {
            return false;
        }
        frontier.entries.remove(queue, entry);
        if (queue.size == 0 && queue.turn == null) {
            frontier.setParks(queue, 0);
            dispenser.resumed(queue);
            frontier.rota.reschedule(queue, HostQueue.UNSCHEDULED);
        }
        return true;
    }

    private boolean unshelve(Shelf shelf, Shelf.Item item) {
        boolean removed = shelf.remove(item);
        if (removed && shelf.equals(frontier.overBudget)) {
            frontier.seen.setOverBudget(item.uri().seenKey(), false);
            var _ = frontier.seeds.update(item.uri().seedId(), seed -> seed.add(SeedOutcome.Figure.OVER_BUDGET, -1));
        }
        return removed;
    }

    private String waitsFor(HostQueue queue) {
        long wait = queue.notBefore - frontier.now();
        if (queue.turn != null && queue.turn.busy) {
            return "the fetch in flight";
        } else if (queue.paused) {
            return "the operator, who paused it";
        } else if (queue.scheduledAt == HostQueue.HELD) {
            return queue.waitsFor;
        } else if (wait > 0) {
            String reason = queue.waitsFor.isEmpty() ? "the politeness gap" : queue.waitsFor;
            return reason + " (" + Quantities.formatDuration(Duration.ofMillis(wait)) + " more)";
        }
        return frontier.rota.isWaitingForRoom(queue) ? "room under limits.max-pages" : "its turn";
    }
}
