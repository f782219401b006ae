package org.harrow.engine.crawl;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.plugin.Stage;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.Peers;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.BuildCheck;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.chain.Pass;
import org.harrow.engine.chain.ServiceSettings;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.Spelling;
import org.harrow.engine.links.Routing;
import org.harrow.engine.report.QualityReview;
import org.harrow.engine.seeds.SeedWithdrawal;
import org.harrow.engine.state.EngineThreads;

/** The operator's hold on a run. Calls come from any thread, and are carried out on the engine's. */
record CrawlControl(CrawlRun run) implements Crawl {
    @FunctionalInterface
    private interface Action<T> {
        T perform() throws IOException;
    }

    @Override
    public SeedSink seeds() {
        return run.intake.sink(() -> true);
    }

    @Override
    public void commit() {
        change(() -> {
            run.intake.commit();
            run.inputComplete();
            return true;
        });
    }

    @Override
    public List<Step> steps() {
        return run.reports.steps();
    }

    @Override
    public SortedMap<String, String> inactiveServices() {
        run.setup.offers().discover();
        return run.keeper.inactive();
    }

    @Override
    public void setEnabled(String service, boolean enabled) {
        change(() -> {
            synchronized (run.reconfiguring) {
                Settings settings = run.keeper.settings();
                refuseUnknown(service);
                Set<String> disabled = new LinkedHashSet<>(settings.get(ServiceSettings.DISABLE));
                var _ = enabled ? disabled.remove(service) : disabled.add(service);
                run.keeper.pardon(service);
                reconfigure(ServiceSettings.DISABLE.key(), List.copyOf(disabled));
                if (enabled && steps().stream().noneMatch(step -> step.name().equals(service))) {
                    Set<String> used = new LinkedHashSet<>(settings.get(ServiceSettings.USE));
                    used.add(service);
                    reconfigure(ServiceSettings.USE.key(), List.copyOf(used));
                }
                return true;
            }
        });
    }

    @Override
    public void set(String key, String value) {
        change(() -> {
            Catalog catalog = run.keeper.current().catalog();
            if (catalog.holdsSecret(key, catalog.typed(key, value))) {
                throw new RefusedException(
                        key
                                + ": a secret is never stored, so it would be lost at a restart; give it as env:NAME or file:PATH");
            }
            return reconfigure(key, value);
        });
    }

    @Override
    public Dropped exclude(Regex pattern, boolean preview) {
        return change(() -> {
            Optional<Peers> peers = run.parts.frontier().peers();
            if (!preview && peers.isPresent()) {
                peers.get().exclude(pattern.toString());
            } else if (!preview) {
                synchronized (run.reconfiguring) {
                    Catalog catalog = run.keeper.current().catalog();
                    reconfigure(
                            JobConfig.EXCLUDE, run.keeper.config().excludesAnd(List.of(pattern.toString()), catalog));
                }
            }
            return run.parts.drop(
                    // A URL is matched without its userinfo.
                    uri -> uri.href().contains("@") || pattern.isFoundIn(uri.href()),
                    uri -> !uri.candidate().isSeed()
                            && pattern.isFoundIn(uri.url().toString()),
                    preview,
                    "the operator excluded " + pattern);
        });
    }

    @Override
    public Dropped withdrawSeed(WebUrl seed) {
        String url = seed.withoutFragment().toString();
        return withdraw(listed -> listed.url().toString().equals(url), "seed " + url);
    }

    @Override
    public Dropped withdrawSource(String source) {
        return withdraw(listed -> listed.source().equals(source), "source '" + source + "'");
    }

    @Override
    public void setHostPaused(WebUrl host, boolean paused) {
        change(() -> {
            run.parts.queues().setPaused(host, paused);
            run.setup.listener().logged("Host " + host.authority() + (paused ? " paused" : " resumed"));
            return true;
        });
    }

    @Override
    public List<Queue> queues(int limit) {
        return read(() -> {
            String hold = run.isPaused() ? "the job, which is paused" : run.holdReason();
            return run.parts.queues().queues(limit).stream()
                    .map(queue -> queue.waitsFor().equals("its turn") && !hold.isEmpty()
                            ? new Queue(queue.host(), queue.size(), queue.done(), hold)
                            : queue)
                    .toList();
        });
    }

    @Override
    public QueueCounts queueCounts() {
        return read(() -> run.parts.queues().counts());
    }

    @Override
    public SortedMap<Integer, Long> statusCounts() {
        return read(() -> run.parts.tally().statusCounts());
    }

    @Override
    public List<String> qualityReview(long skip, int limit) {
        return read(() -> QualityReview.excerpt(run.parts.state(), run.parts.seeds(), skip, limit));
    }

    @Override
    public Path writeReports() {
        return read(() -> {
            run.parts.state().commit();
            return run.reports.write(Optional.empty());
        });
    }

    @Override
    public void reextract(Candidate candidate, Capture capture) {
        read(() -> run.keeper.use(chains -> {
            try (Pass pass = new Pass(chains.newVisit(candidate))) {
                pass.visit().fetched(capture);
                // Effects are not applied: the capture is stored already.
                pass.run(chains, Stage.EXTRACT, Stage.REVIEW);
                Consumer<Routing> apply =
                        part -> run.parts.state().atomically(run.intake.applying(chains, part, candidate.seed()));
                Routing routing = new Routing(apply);
                run.parts.router().routeOutlinks(chains, pass.visit(), routing);
                apply.accept(routing);
                run.controller.wake();
                return true;
            }
        }));
    }

    @Override
    public Optional<Seed> seed(WebUrl url) {
        return read(() -> run.seed(url));
    }

    private Dropped withdraw(Predicate<Seed> unwanted, String what) {
        return change(() -> {
            run.sharing.refuseScopeChange("the seeds in force");
            if (run.keeper.isIncomplete()) {
                throw new RefusedException("seeds cannot be withdrawn while the job is " + run.holdReason());
            }
            run.intake.commit();
            Dropped dropped = new SeedWithdrawal(run.parts, run.keeper).withdraw(unwanted, "the job has no " + what);
            run.setup.listener().logged("Withdrew the " + what + ", with " + dropped.count() + " queued");
            return dropped;
        });
    }

    private void refuseUnknown(String service) {
        Set<String> known = new TreeSet<>(run.keeper.everUsed());
        run.setup.offers().current().forEach(offer -> known.add(offer.name()));
        known.addAll(run.keeper.inactive().keySet());
        if (!known.contains(service)) {
            throw new RefusedException("there is no service '" + service + "'" + Spelling.suggestion(service, known));
        }
    }

    /** Only what the change breaks is held against it: a seed file may have been moved away since the launch. */
    private boolean reconfigure(String key, Object value) throws IOException {
        if (Sharing.isScopeSetting(key)) {
            run.sharing.refuseScopeChange(key);
        }
        synchronized (run.reconfiguring) {
            JobConfig changed = run.keeper.config().with(Map.of(key, value));
            Catalog catalog = run.keeper.current().catalog();
            BuildCheck check = new BuildCheck(run.setup.offers().current(), catalog, run.jobDirectory());
            List<String> problems = new ArrayList<>(check.problems(changed, run.keeper.everUsed()));
            if (!problems.isEmpty()) {
                problems.removeAll(check.problems(run.keeper.config(), run.keeper.everUsed()));
            }
            if (!problems.isEmpty()) {
                throw new RefusedException(problems);
            }
            run.setup.listener().logged("Set " + key + " to " + catalog.mask(key, catalog.typed(key, value)));
            run.keeper.reconfigure(changed);
            run.saveConfiguration();
            return true;
        }
    }

    private <T> T change(Action<T> action) {
        return read(() -> {
            T result = action.perform();
            run.parts.state().commit();
            run.controller.wake();
            return result;
        });
    }

    /** The run stays open for as long as the action takes. */
    private <T> T read(Action<T> action) {
        return EngineThreads.call(() -> run.requests().whileOpen(() -> {
            try {
                return action.perform();
            } catch (IOException e) {
                throw new RefusedException(Failures.describe(e), e);
            } catch (CancellationException | StragglerException e) {
                throw new RefusedException("the crawl has ended", e);
            }
        }));
    }
}
