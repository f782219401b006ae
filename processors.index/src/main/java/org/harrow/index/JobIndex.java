package org.harrow.index;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.WarcScanner;
import org.harrow.index.query.IndexView;
import org.harrow.index.store.Bookmarks;
import org.harrow.index.store.IndexFolder;
import org.harrow.index.write.IndexPass;
import org.harrow.index.write.Source;
import org.jspecify.annotations.Nullable;

/** One job's index: its passes, which run one after another on threads of their own, and its view. Any thread may call it. */
final class JobIndex {
    /** A pass that is merging may take longer. It loses nothing if the process ends under it. */
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    private final IndexFolder folder;
    private final Indexes services;
    private @Nullable IndexView view;
    private CompletableFuture<IndexPass.Outcome> latest = new CompletableFuture<>();
    private AtomicBoolean stopped = new AtomicBoolean();
    private volatile Optional<JobContext> crawl = Optional.empty();
    private volatile boolean hurried = true;

    /**
     * How far the index is from the WARCs.
     *
     * @param noIndex whether nothing has been committed yet
     * @param bytes that a pass would read now
     * @param unrecovered whether a crash has left WARCs open, whose ends may yet be cut away
     */
    record Lag(boolean noIndex, long bytes, boolean unrecovered) {}

    JobIndex(IndexFolder folder, Indexes services) {
        this.folder = folder;
        this.services = services;
        latest.cancel(false);
    }

    IndexFolder folder() {
        return folder;
    }

    synchronized IndexView view() {
        if (view == null) {
            view = new IndexView(folder);
        }
        return view;
    }

    /** From now on the open WARCs are read too, and the crawl is left the other processors. */
    void crawlStarted(JobContext job) {
        crawl = Optional.of(job);
        hurried = false;
    }

    void hurry() {
        hurried = true;
    }

    void crawlStopped() {
        stopPasses();
        crawl = Optional.empty();
        hurry();
    }

    Optional<JobContext> crawl() {
        return crawl;
    }

    /** Starts a pass once those before it have ended. */
    synchronized CompletableFuture<IndexPass.Outcome> update(Settings settings, boolean rebuild) {
        AtomicBoolean stop = stopped;
        latest = latest.handleAsync(
                (_, _) -> {
                    try {
                        return IndexPass.run(
                                folder,
                                new Source(services.warcs(), services::pdfs, settings, crawl, () -> hurried, stop::get),
                                rebuild);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Thread.ofPlatform().name("harrow-index").daemon()::start);
        return latest;
    }

    /** The pass under way, or else a new one. */
    synchronized CompletableFuture<IndexPass.Outcome> updating(Settings settings) {
        return latest.isDone() ? update(settings, false) : latest;
    }

    /** Has the passes that were started so far commit what they have, and end. */
    void stopPasses() {
        CompletableFuture<IndexPass.Outcome> last;
        synchronized (this) {
            stopped.set(true);
            stopped = new AtomicBoolean();
            last = latest;
        }
        if (!last.isDone()) {
            awaitEnd(last, STOP_PATIENCE);
        }
    }

    /** Whether the pass has ended in time, well or not. */
    static boolean awaitEnd(CompletableFuture<?> pass, Duration patience) {
        return pass.handle((_, _) -> true)
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    Lag lag() throws IOException {
        Optional<Bookmarks> bookmarks = view().bookmarks();
        Optional<JobContext> running = crawl;
        List<WarcScanner.Warc> warcs = services.warcs().list(folder.job());
        long bytes = bookmarks.orElseGet(() -> Bookmarks.none(folder)).backlog(warcs, running).stream()
                .mapToLong(stretch -> stretch.to() - stretch.from())
                .sum();
        return new Lag(
                bookmarks.isEmpty(), bytes, running.isEmpty() && warcs.stream().anyMatch(WarcScanner.Warc::open));
    }

    synchronized void release() throws IOException {
        if (view != null) {
            view.close();
        }
    }
}
