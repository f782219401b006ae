package org.harrow.engine.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.harrow.api.control.Job;
import org.harrow.api.control.UrlLog;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.Offers;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.EngineThreads;

/**
 * Asks about a URL before any operator does, since loading that code takes longer than opening the largest state. It reads
 * the log of a launched job, but the state of an empty one that nobody else sees: a real one would be locked meanwhile.
 */
record Rehearsal(Offers offers, Job launched) {
    private static final WebUrl URL = WebUrl.parse("http://rehearsal.invalid/page");

    /** The result tells that it is over, or that a plug-in which hangs is no longer waited for. */
    CompletableFuture<Boolean> start() {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        EngineThreads.startPlatform("harrow-rehearsal", () -> {
            run();
            over.complete(true);
        });
        return over.completeOnTimeout(false, CrawlRun.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    private void run() {
        try {
            Path scratch = Files.createTempDirectory("harrow-rehearsal");
            try {
                askIn(scratch);
            } finally {
                DurableFiles.deleteTree(scratch);
            }
        } catch (IOException | RuntimeException _) {
            // A real question only takes longer, or meets the same fault and tells of it.
        }
    }

    void askIn(Path scratch) throws IOException {
        JobFolder folder = new JobFolder(scratch);
        Files.writeString(folder.configFile(), "seeds: {urls: []}");
        new Launches(folder, _ -> {}).resume().state().close();
        try (JobManager unseen = new JobManager(offers, List::of);
                UrlLog log = launched.openLog(UrlLog.Kind.DONE)) {
            Job empty = unseen.open(scratch);
            var _ = log.lastLine(URL.toString());
            var _ = empty.locate(URL);
            var _ = empty.judge(URL);
        }
    }
}
