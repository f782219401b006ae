package org.harrow.api.plugin;

import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Implemented beside {@link JobService} by services that follow the job's seeds, as the scope does. Calls come from
 * any thread and must be brief; what they write to a {@link Store} is committed with the seed.
 */
@ConsumerType
public interface SeedListener {
    /** Told before the seed is queued, with the settings that apply to it. The same seed may be told again. */
    void seedAdded(Seed seed, Settings settings);

    /** A seed's chain of redirects has reached {@code target}, which becomes a seed too. May be told again. */
    default void seedRedirected(Seed seed, WebUrl target, Settings settings) {}

    /**
     * Forget what a seed, or a target of its redirects, brought. Afterwards all remaining seeds are told again, and no
     * link is judged in between, so what several seeds share needs no counting.
     */
    default void seedWithdrawn(Seed seed, WebUrl url, Settings settings) {}

    default void scopeDirected(ScopeDirective directive) {}
}
