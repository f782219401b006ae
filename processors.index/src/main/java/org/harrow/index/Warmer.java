package org.harrow.index;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.index.store.IndexFolder;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Spares a container's first query the loading of Lucene and the opening of its index. It rehearses on the first few
 * indexes that it sees, the latest first, and keeps the open ones current. Without an index it loads nothing.
 */
@Component
public final class Warmer implements ContainerService {
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final Jobs jobs;
    private final Indexes indexes;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("harrow-index-warmer").daemon().factory());

    /** Only the clock's thread uses it. */
    private final Set<Path> rehearsed = new HashSet<>();

    @Activate
    public Warmer(@Reference Jobs jobs, @Reference Indexes indexes) {
        this.jobs = jobs;
        this.indexes = indexes;
    }

    @Deactivate
    void deactivate() {
        clock.shutdown();
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of();
    }

    /** With no settings to change, it is called once. */
    @Override
    public void configure(Settings settings, Path jobsDirectory) {
        var _ = clock.scheduleWithFixedDelay(this::round, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void round() {
        indexes.refreshOpen();
        try {
            if (rehearsed.size() < Indexes.MAX_OPEN) {
                unrehearsed().stream().filter(this::rehearse).forEach(rehearsed::add);
            }
        } catch (RefusedException _) {
            // A job went while the jobs were listed. The next round lists them again.
        }
    }

    private List<Path> unrehearsed() {
        return jobs.list().stream()
                .map(job -> new IndexFolder(job.directory()))
                .filter(folder -> folder.exists() && !rehearsed.contains(folder.job()))
                .map(folder -> Map.entry(folder.job(), folder.path().toFile().lastModified()))
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(Indexes.MAX_OPEN - rehearsed.size())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** False if the index has no page yet. */
    private boolean rehearse(Path job) {
        try {
            JobIndex index = indexes.forSearch(job);
            var _ = index.lag();
            return index.view().rehearse();
        } catch (IOException | RuntimeException _) {
            // A search of this index will say what is wrong with it.
            return true;
        }
    }
}
