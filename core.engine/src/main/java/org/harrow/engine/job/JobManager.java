package org.harrow.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Setting;
import org.harrow.engine.chain.BuildCheck;
import org.harrow.engine.chain.ChainPlan;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.chain.Offers;
import org.harrow.engine.config.GeneratedJobFile;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.Spelling;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.crawl.CrawlSettings;
import org.harrow.engine.state.DurableFiles;

/** The container's jobs: one {@link CrawlJob} for each folder, under its real path. */
public final class JobManager implements Jobs, AutoCloseable {
    private final Offers offers;
    private final EventBus events;
    private final Map<Path, CrawlJob> jobs = new ConcurrentHashMap<>();
    private volatile Optional<Path> jobsDirectory = Optional.empty();
    private volatile CompletableFuture<Boolean> rehearsal = CompletableFuture.completedFuture(true);

    public JobManager(Offers offers, Supplier<List<JobListener>> listeners) {
        this.offers = offers;
        this.events = new EventBus(listeners);
    }

    @Override
    public void serve(Path directory) {
        try {
            jobsDirectory = Optional.of(Files.createDirectories(directory).toRealPath());
        } catch (IOException e) {
            throw new RefusedException("the jobs folder " + directory + " cannot be used: " + Failures.describe(e), e);
        }
        List<CrawlJob> found = all();
        found.forEach(CrawlJob::resumeIfWanted);
        found.stream()
                .filter(job ->
                        !job.isBuilt() && new JobFolder(job.directory()).state().exists())
                .findFirst()
                .ifPresent(job -> rehearsal = new Rehearsal(offers, job).start());
    }

    @Override
    public Job open(Path directory) {
        if (!new JobFolder(directory).isJob()) {
            throw new RefusedException("there is no job in " + directory + ": "
                    + (Files.isDirectory(directory) ? "it has no " + JobFolder.CONFIG : "no such folder"));
        }
        try {
            return jobs.computeIfAbsent(directory.toRealPath(), path -> new CrawlJob(new JobFolder(path), this));
        } catch (IOException e) {
            throw new RefusedException(directory + " cannot be opened: " + Failures.describe(e), e);
        }
    }

    @Override
    public Optional<Job> create(Path directory, Map<String, Object> values) {
        JobFolder folder = new JobFolder(directory.toAbsolutePath());
        try {
            if (!GeneratedJobFile.mayReplace(folder.configFile())) {
                return Optional.empty();
            }
            // Checked first, so that a wrong call leaves nothing behind.
            BuildCheck check = JobBuild.check(folder, offers);
            List<String> problems =
                    check.problems(new JobConfig(YamlFile.parse(JobFolder.CONFIG, ""), values), folder.usedServices());
            if (!problems.isEmpty()) {
                throw new RefusedException(problems);
            }
            Files.createDirectories(folder.path());
            CrawlJob known = jobs.get(directory.toRealPath());
            if (known != null && known.isBuilt()) {
                throw new RefusedException(known.name() + " is built; tear it down before you replace it");
            }
            try (FolderLock _ = new FolderLock(folder)) {
                DurableFiles.replace(
                        folder.configFile(),
                        GeneratedJobFile.text(values, check.catalog()).getBytes(UTF_8));
            }
            return Optional.of(open(directory));
        } catch (IOException e) {
            throw new RefusedException("no job can be made in " + directory + ": " + Failures.describe(e), e);
        }
    }

    @Override
    public Optional<Path> directory() {
        return jobsDirectory;
    }

    @Override
    public List<Job> list() {
        return List.copyOf(all());
    }

    @Override
    public Job find(String name) {
        List<Job> all = list();
        return all.stream()
                .filter(job -> job.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new RefusedException("there is no job '" + name + "'"
                        + Spelling.suggestion(name, all.stream().map(Job::name).toList())));
    }

    @Override
    public List<Setting<?>> settings() {
        return ChainPlan.catalog(CrawlSettings.ENGINE, offers.discover()).all();
    }

    @Override
    public void shutDown() {
        jobs.values().forEach(CrawlJob::suspend);
        jobs.values().forEach(CrawlJob::discard);
        // It has a folder to delete.
        var _ = rehearsal.join();
    }

    @Override
    public void close() {
        shutDown();
        events.close();
    }

    Offers offers() {
        return offers;
    }

    boolean isServing() {
        return jobsDirectory.isPresent();
    }

    void publish(JobEvent event) {
        events.publish(event);
    }

    void afterEvents(Runnable task) {
        events.flush();
        task.run();
    }

    void forget(CrawlJob job) {
        jobs.remove(job.directory());
    }

    private List<CrawlJob> all() {
        jobsDirectory.stream()
                .flatMap(JobFolder::entries)
                .filter(folder -> new JobFolder(folder).isJob())
                .forEach(this::open);
        for (CrawlJob job : List.copyOf(jobs.values())) {
            if (!job.isBuilt() && !new JobFolder(job.directory()).isJob()) {
                forget(job);
                job.closeRestingLaunch();
            }
        }
        return jobs.values().stream()
                .sorted(Comparator.comparing(CrawlJob::name))
                .toList();
    }
}
