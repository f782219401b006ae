package org.harrow.api.plugin;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Takes a seed module's output to the frontier. Any thread may call it. Calls block while the frontier catches up, and
 * throw {@link java.util.concurrent.CancellationException} once the job has ended or the module has left: let it pass.
 */
@ProviderType
public interface SeedSink {
    /** Queues the seed and widens the scope, unless the URL is a seed already and is not forced. */
    void add(Seed seed);

    void direct(ScopeDirective directive);

    /**
     * Queues a URI that is no seed, if it is unseen or has {@link Attribute#FORCE_FETCH}. Its seed is only a label that
     * gives it options and attributes.
     *
     * @param scoped whether it must pass the candidate chain first
     */
    void schedule(Candidate candidate, boolean scoped);

    /**
     * Makes the frontier treat the URI as fetched.
     *
     * @param scoped whether it must pass the candidate chain first
     */
    void markSeen(Candidate candidate, boolean scoped);

    /** Reports input that gave no seed; {@code place} is such as {@code seeds.txt:12}. */
    void reject(String place, String problem);

    /** Runs the task once everything given so far is in the frontier, and commits its {@link Store} writes with it. */
    void afterwards(Runnable task);
}
