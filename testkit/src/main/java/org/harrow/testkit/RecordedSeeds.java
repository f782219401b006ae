package org.harrow.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.url.WebUrl;

/** A sink that keeps what a seed module gives it. Any thread may use it. */
public final class RecordedSeeds implements SeedSink {
    /** One call of {@link #schedule}. */
    public record Scheduled(Candidate candidate, boolean scoped) {}

    private final List<Object> calls = Collections.synchronizedList(new ArrayList<>());

    public List<Seed> added() {
        return calls(Seed.class);
    }

    public List<ScopeDirective> directives() {
        return calls(ScopeDirective.class);
    }

    public List<Scheduled> scheduled() {
        return calls(Scheduled.class);
    }

    public List<WebUrl> markedSeen() {
        return calls(WebUrl.class);
    }

    /** Each as {@code place: problem}. */
    public List<String> rejections() {
        return calls(String.class);
    }

    @Override
    public void add(Seed seed) {
        calls.add(seed);
    }

    @Override
    public void direct(ScopeDirective directive) {
        calls.add(directive);
    }

    @Override
    public void schedule(Candidate candidate, boolean scoped) {
        calls.add(new Scheduled(candidate, scoped));
    }

    @Override
    public void markSeen(Candidate candidate, boolean scoped) {
        calls.add(candidate.url());
    }

    @Override
    public void reject(String place, String problem) {
        calls.add(place + ": " + problem);
    }

    @Override
    public void afterwards(Runnable task) {
        task.run();
    }

    private <T> List<T> calls(Class<T> type) {
        return List.copyOf(calls).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
