package org.harrow.engine.crawl;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.frontier.SeedTable;

/** Answers questions about a URL from an open launch. For engine threads. */
public record Inspection(CrawlParts parts, ChainKeeper keeper) {
    private static final int SEEDS_SEARCHED = 5_000;
    private static final int FOLDERS_SEARCHED = 50;

    /** See {@link Job#judge}. The link is taken to come from a seed on the same host, or else from the first. */
    public List<Job.RuleAnswer> judge(WebUrl url) {
        Seed seed = seedAbove(url)
                .or(() -> parts.seeds()
                        .all()
                        .limit(SEEDS_SEARCHED)
                        .map(SeedTable.Entry::seed)
                        .filter(listed -> listed.url().host().equals(url.host()))
                        .findFirst())
                .or(() -> parts.seeds().all().findFirst().map(SeedTable.Entry::seed))
                .orElseGet(() -> Seed.of(url, ""));
        Chains chains = keeper.current();
        try (Visit visit = chains.newVisit(Candidate.of(seed).follow(new Outlink(url, Hop.LINK, "")))) {
            return chains.scope().answers(visit);
        }
    }

    /** Without this, a URL that was done a moment ago would be neither queued nor logged. */
    public boolean flushLogs() {
        parts.state().atomically(parts.logs()::flush);
        return true;
    }

    /** See {@link Job#locate}. */
    public Optional<String> locate(WebUrl url) {
        WebUrl target = url.withoutFragment();
        String seenKey = seenKey(target);
        Optional<String> waiting =
                parts.queues().waiting(target, seenKey).map(reason -> "it is queued, and waits for " + reason);
        if (waiting.isPresent() || !parts.frontier().hasSeen(seenKey)) {
            return waiting;
        }
        return Optional.of(
                seenKey.equals(target.toString())
                        ? "it counts as seen, through a URL with the same canonical form or a list of seen URLs"
                        : "it counts as seen, under the canonical form " + seenKey);
    }

    /** The seed that is the nearest of the URL's folders, found without going through the seeds. */
    private Optional<Seed> seedAbove(WebUrl url) {
        if (!url.isHttp()) {
            return Optional.empty();
        }
        return Stream.iterate(url.resolve("."), folder -> folder.resolve(".."))
                .limit(Math.min(
                        FOLDERS_SEARCHED,
                        url.path().chars().filter(c -> c == '/').count()))
                .map(folder -> parts.frontier().seedId(seenKey(folder)))
                .filter(id -> id > 0)
                .findFirst()
                .map(parts.seeds()::seed);
    }

    private String seenKey(WebUrl url) {
        Chains chains = keeper.current();
        return chains.seenKey(url, chains.settingsFor(Candidate.of(Seed.of(url, ""))));
    }
}
