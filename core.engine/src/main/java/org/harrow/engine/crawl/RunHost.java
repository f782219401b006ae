package org.harrow.engine.crawl;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.ChainHost;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.CrawlState;

/** A run as its chains see it. */
record RunHost(CrawlRun run, Path launchDirectory) implements ChainHost {
    @Override
    public String jobName() {
        String name = run.keeper.settings().get(CrawlSettings.NAME);
        return name.isEmpty() ? run.setup.folder().name() : name;
    }

    @Override
    public Path jobDirectory() {
        return run.jobDirectory();
    }

    @Override
    public CrawlState state() {
        return run.parts.state();
    }

    @Override
    public Counters counters() {
        return run.parts.counters();
    }

    @Override
    public SeedSink seedSink(BooleanSupplier open) {
        return run.intake.sink(open);
    }

    @Override
    public <T> Optional<T> enginePart(Class<T> type) {
        return Stream.concat(Stream.of(run.parts.router(), run.sharing), run.parts.frontier().peers().stream())
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    @Override
    public Optional<Seed> seed(WebUrl url) {
        return run.seed(url);
    }

    @Override
    public void alert(String message) {
        run.parts.alerts().raise(message);
    }

    @Override
    public void logFailure(String message, Throwable failure) {
        run.logFailure(message, failure);
    }

    @Override
    public void logChange(String change) {
        run.setup.listener().chainChanged(change);
    }

    @Override
    public void chainsChanged(Chains chains, String hold) {
        run.chainsChanged(chains, hold);
    }
}
