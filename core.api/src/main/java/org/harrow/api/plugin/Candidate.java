package org.harrow.api.plugin;

import java.util.Optional;
import org.harrow.api.url.WebUrl;

/**
 * A URI that the crawl knows of, and how it came to. Immutable.
 *
 * @param via the URI that led here; empty for a seed
 * @param seed the operator's seed that it descends from, also across that seed's redirects
 * @param priority higher is fetched sooner among a host's URIs of the same {@link Role}
 */
public record Candidate(
        WebUrl url, Optional<WebUrl> via, HopPath hops, Seed seed, int priority, Attributes attributes) {
    /** Priorities run from minus this to this; 0 is normal. */
    public static final int MAX_PRIORITY = 100;

    private static final int SEED_REDIRECT_LIMIT = 5;

    public Candidate {
        priority = Math.clamp(priority, -MAX_PRIORITY, MAX_PRIORITY);
    }

    public static Candidate of(Seed seed) {
        Attributes attributes = seed.force() ? Attributes.NONE.with(Attribute.FORCE_FETCH, true) : Attributes.NONE;
        return new Candidate(seed.url(), Optional.empty(), HopPath.EMPTY, seed, seed.priority(), attributes);
    }

    /** The candidate that one of this URI's outlinks makes. */
    public Candidate follow(Outlink link) {
        return new Candidate(
                link.url(),
                Optional.of(url),
                hops.plus(link.hop()),
                seed,
                link.hop() == Hop.REDIRECT ? priority : seed.priority(),
                attributes.inheritedOver(link.hop()).with(link.attributes()));
    }

    public boolean isSeed() {
        return hops.length() == 0 && url.equals(seed.url());
    }

    /** Whether it was reached from a seed by redirects alone, few enough that it becomes a seed too. */
    public boolean isSeedRedirect() {
        return hops.length() > 0 && hops.length() < SEED_REDIRECT_LIMIT && hops.trailingRedirects() == hops.length();
    }

    public Role role() {
        int last = hops.letters().length() - hops.trailingRedirects() - 1;
        return switch (last < 0 ? 'L' : hops.letters().charAt(last)) {
            case 'P' -> Role.PREREQUISITE;
            case 'E', 'I' -> Role.EMBED;
            case 'X' -> Role.GUESS;
            default -> attributes.isSet(Attribute.SITEMAP) ? Role.SITEMAP : Role.PAGE;
        };
    }

    public Candidate withPriority(int newPriority) {
        return new Candidate(url, via, hops, seed, newPriority, attributes);
    }

    public <T> Candidate with(Attribute<T> attribute, T value) {
        return new Candidate(url, via, hops, seed, priority, attributes.with(attribute, value));
    }
}
