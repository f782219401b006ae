package org.harrow.index;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedListener;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.LaunchFinisher;
import org.harrow.api.url.WebUrl;
import org.harrow.index.store.Withdrawals;
import org.harrow.index.write.IndexPass;
import org.harrow.index.write.Problems;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Keeps a crawl's index up to date while {@code index.enabled} is set. It handles no visit: the index follows the
 * committed WARCs, so no URI waits for it and no failure of it reaches the crawl.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "search-index", stage = Stage.FINISH, bounded = true)
public final class IndexService implements Processor, SeedListener, LaunchFinisher {
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final int MAX_ALERTS = 20;

    private final Indexes indexes;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Set<String> alerted = ConcurrentHashMap.newKeySet();
    private @Nullable Started started;

    private record Started(JobContext job, JobIndex index, Withdrawals withdrawals) {}

    @Activate
    public IndexService(@Reference Indexes indexes) {
        this.indexes = indexes;
    }

    @Override
    public List<Setting<?>> settings() {
        return IndexSettings.ALL;
    }

    @Override
    public void start(JobContext job) {
        started = new Started(job, indexes.of(job.jobDirectory()), new Withdrawals(job));
        started.index().crawlStarted(job);
        Thread.ofVirtual().name("harrow-index-follower").start(this::follow);
    }

    @Override
    public boolean handles(Visit visit) {
        return false;
    }

    @Override
    public Verdict process(Visit visit) {
        return Verdict.PROCEED;
    }

    @Override
    public void seedAdded(Seed seed, Settings settings) {
        started().withdrawals().added(seed);
    }

    @Override
    public void seedWithdrawn(Seed seed, WebUrl url, Settings settings) {
        started().withdrawals().withdraw(seed);
    }

    /** An operator who stops a crawl does not wait: the next search or crawl catches up. */
    @Override
    public void finishLaunch(boolean complete) {
        ended.complete(null);
        if (complete && isEnabled()) {
            started().index().hurry();
            var _ = update();
        }
    }

    @Override
    public void stop() {
        ended.complete(null);
        if (started != null) {
            started.index().crawlStopped();
        }
    }

    private void follow() {
        Duration pause = GLANCE;
        while (!JobIndex.awaitEnd(ended, pause)) {
            pause = !isEnabled() || update() ? INTERVAL : AFTER_FAILURE;
        }
    }

    /** Runs a pass, which ends early if the index is switched off, and says whether all went well. */
    private boolean update() {
        JobIndex index = started().index();
        CompletableFuture<IndexPass.Outcome> pass = index.update(started().job().settings(), false);
        while (!JobIndex.awaitEnd(pass, GLANCE)) {
            if (!isEnabled()) {
                index.stopPasses();
            }
        }
        try {
            IndexPass.Outcome outcome = pass.join();
            outcome.damage().forEach(damage -> alertOnce("the search index is incomplete: " + damage));
            if (outcome.problems() > 0) {
                alertOnce("some captures are not in the search index, or only in part; "
                        + index.folder().problems() + " says why");
            }
            return outcome.damage().isEmpty();
        } catch (CompletionException e) {
            alertOnce("the search index is not updated, and the crawl goes on: " + Problems.describe(e));
            return false;
        }
    }

    private void alertOnce(String message) {
        if (alerted.size() < MAX_ALERTS && alerted.add(message)) {
            started().job().alert(message);
        }
    }

    private boolean isEnabled() {
        return started().job().settings().get(IndexSettings.ENABLED);
    }

    private Started started() {
        return requireNonNull(started, "the service has not been started");
    }
}
