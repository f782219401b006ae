package org.harrow.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.JobService;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Store;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.CrawlShare;
import org.harrow.api.url.WebUrl;

/**
 * A job in memory for one test: it starts services, makes visits for them, and keeps what they report.
 *
 * <pre>{@code
 * try (TestJob job = new TestJob(temporaryFolder)) {
 *     Processor extractor = job.start(new NextPageExtractor());
 *     Visit visit = job.page("https://example.org/", "text/html", "<div data-next-page='/2'>");
 *     job.run(visit, extractor);
 *     assertEquals("https://example.org/2", visit.outlinks().getFirst().url().toString());
 * }
 * }</pre>
 */
public final class TestJob implements JobContext, AutoCloseable {
    private final Path directory;
    private final Map<String, Store> stores = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final Map<String, Long> counters = new ConcurrentHashMap<>();
    private final List<String> alerts = new CopyOnWriteArrayList<>();
    private final List<AutoCloseable> open = new CopyOnWriteArrayList<>();
    private final RecordedSeeds seeds = new RecordedSeeds();
    private final PlainArchive archive = new PlainArchive();
    private volatile Settings settings = Settings.of(Map.of());

    public TestJob(Path directory) {
        this.directory = directory;
    }

    /** Sets a value as job.yaml would: a String, or Lists and Maps of such values. */
    public TestJob set(String key, Object value) {
        settings = settings.with(Map.of(key, value));
        return this;
    }

    /** Starts a service; closing the job stops it. */
    public <S extends JobService> S start(S service) throws IOException {
        service.start(this);
        open.add(service::stop);
        return service;
    }

    /** A visit to a seed that has not been fetched. */
    public Visit visit(String url) {
        return visit(Candidate.of(Seed.of(WebUrl.parse(url), "test")));
    }

    /** A visit that has not been fetched, under the job's settings and those of its seed. */
    public Visit visit(Candidate candidate) {
        Visit visit = new Visit(candidate, settings.with(candidate.seed().overrides()), directory);
        open.add(visit);
        return visit;
    }

    /** A visit to a seed that was answered with 200 and this text, in UTF-8. */
    public Visit page(String url, String contentType, String text) {
        Visit visit = visit(url);
        visit.fetched(Captures.of(200, text.getBytes(UTF_8), "Content-Type: " + contentType));
        return visit;
    }

    /** A visit to a seed that has just been fetched, from a server that the test runs. */
    public Visit fetch(String url) throws IOException {
        Visit visit = visit(url);
        visit.fetched(Captures.fetch(visit.url()));
        return visit;
    }

    /** Runs the processors that handle the visit until one ends the chain, and then the effects that they left. */
    public Visit run(Visit visit, Processor... processors) throws IOException {
        int applied = visit.effects().size();
        for (Processor processor : processors) {
            if (processor.handles(visit) && !processor.process(visit).equals(Verdict.PROCEED)) {
                break;
            }
        }
        for (Visit.Effect effect :
                visit.effects().subList(applied, visit.effects().size())) {
            effect.apply(visit);
        }
        return visit;
    }

    public long counter(String name) {
        return counters.getOrDefault(name, 0L);
    }

    public List<String> alerts() {
        return List.copyOf(alerts);
    }

    @Override
    public String jobName() {
        return "test";
    }

    @Override
    public Path jobDirectory() {
        return directory;
    }

    @Override
    public Path launchDirectory() {
        return directory.resolve("20000101000000");
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Store store(String name) {
        return stores.computeIfAbsent(name, _ -> new MemoryStore());
    }

    @Override
    public synchronized <T> T shared(Class<T> type, Supplier<T> maker) {
        if (!shared.containsKey(type)) {
            T made = maker.get();
            shared.put(type, made);
            if (made instanceof AutoCloseable resource) {
                open.addFirst(resource);
            }
        }
        return type.cast(shared.get(type));
    }

    @Override
    public void count(String counter, long amount) {
        counters.merge(counter, amount, Long::sum);
    }

    @Override
    public void alert(String message) {
        alerts.add(message);
    }

    @Override
    public RecordedSeeds seeds() {
        return seeds;
    }

    @Override
    public PlainArchive archive() {
        return archive;
    }

    @Override
    public Optional<Seed> seed(WebUrl url) {
        return seeds.added().stream().filter(seed -> seed.url().equals(url)).findFirst();
    }

    @Override
    public CrawlShare share() {
        throw new UnsupportedOperationException("a test's job cannot be shared");
    }

    /** Stops the services and forgets shared objects. Stores stay, so starting services again is like a restart. */
    @Override
    public synchronized void close() {
        try {
            for (AutoCloseable resource : open.reversed()) {
                resource.close();
            }
        } catch (Exception e) {
            throw new IllegalStateException("a service failed to stop", e);
        }
        archive.sealAll();
        open.clear();
        shared.clear();
    }
}
