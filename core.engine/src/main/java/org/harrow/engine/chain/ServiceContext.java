package org.harrow.engine.chain;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.plugin.Store;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.CommittedFile;
import org.harrow.api.spi.CrawlShare;
import org.harrow.api.spi.JobArchive;
import org.harrow.api.spi.Peers;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.EngineThreads;
import org.harrow.engine.state.LruCache;

/** The {@link JobContext} of one running service. */
final class ServiceContext implements JobContext, JobArchive {
    private final ChainKeeper keeper;
    private final ChainHost host;
    private final SharedObjects sharedObjects;
    private final String name;
    private final Map<String, Object> parameters;
    private final LruCache<Settings, Settings> overlaid = new LruCache<>(64);
    private volatile boolean open = true;

    ServiceContext(
            ChainKeeper keeper,
            ChainHost host,
            SharedObjects sharedObjects,
            String name,
            Map<String, Object> parameters) {
        this.keeper = keeper;
        this.host = host;
        this.sharedObjects = sharedObjects;
        this.name = name;
        this.parameters = parameters;
    }

    @Override
    public String jobName() {
        return host.jobName();
    }

    @Override
    public Path jobDirectory() {
        return host.jobDirectory();
    }

    @Override
    public Path launchDirectory() {
        return host.launchDirectory();
    }

    @Override
    public Settings settings() {
        return overlay(keeper.settings());
    }

    @Override
    public Store store(String storeName) {
        return host.state().store(storeName);
    }

    @Override
    public <T> T shared(Class<T> type, Supplier<T> maker) {
        return host.enginePart(type).orElseGet(() -> sharedObjects.get(type, maker));
    }

    @Override
    public void count(String counter, long amount) {
        host.counters().add(ChainKeeper.counterGroup(name), counter, amount);
    }

    @Override
    public void alert(String message) {
        host.alert(message);
    }

    @Override
    public SeedSink seeds() {
        return host.seedSink(() -> open);
    }

    @Override
    public Optional<Seed> seed(WebUrl url) {
        return EngineThreads.call(() -> host.seed(url));
    }

    @Override
    public long committedLength(Path file) {
        return host.state().journal().committedLength(file);
    }

    @Override
    public JobArchive archive() {
        return this;
    }

    @Override
    public CrawlShare share() {
        return host.enginePart(CrawlShare.class).orElseThrow();
    }

    @Override
    public Optional<String> worker() {
        return host.enginePart(Peers.class).map(Peers::worker);
    }

    @Override
    public CommittedFile append(Path file) throws IOException {
        return host.state().journal().append(file);
    }

    @Override
    public CommittedFile create(Path file) throws IOException {
        return host.state().journal().create(file);
    }

    @Override
    public void adopt(Path whole, Path file) throws IOException {
        host.state().journal().adopt(whole, file);
    }

    @Override
    public SortedMap<String, String> bundles() {
        return keeper.bundles();
    }

    Settings overlay(Settings settings) {
        return parameters.isEmpty() ? settings : overlaid.get(settings, base -> base.with(parameters));
    }

    void close() {
        open = false;
    }
}
