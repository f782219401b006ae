package org.harrow.engine.links;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.News;
import org.harrow.api.spi.Peers;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Pass;
import org.harrow.engine.frontier.Frontier;
import org.harrow.engine.frontier.QueuedUri;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.frontier.SharedQueues;
import org.harrow.engine.frontier.Shelf;
import org.harrow.engine.report.CrawlLogs;
import org.harrow.engine.report.LogEntry;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.CrawlState;

/**
 * Takes links from a page to the frontier in two steps: judging, which calls services and changes nothing, and applying,
 * which belongs to the atomic section of the visit. For engine threads.
 *
 * <p>While seeds are loading, links wait on a shelf unjudged, so that none is lost because the seed that covers it had
 * not come yet. Links on which a rule failed wait on another until the chains change.
 */
public final class LinkRouter {
    private final Frontier frontier;
    private final SeedTable seeds;
    private final CrawlLogs logs;
    private final Tally tally;
    final Shelf postponed;
    final Shelf undecided;
    private final RecentLinks queuedLately = new RecentLinks(20);
    private final RecentLinks refusedLately = new RecentLinks(17);
    private final AtomicInteger loaders = new AtomicInteger();

    public LinkRouter(CrawlState state, Frontier frontier, SeedTable seeds, CrawlLogs logs, Tally tally) {
        this.frontier = frontier;
        this.seeds = seeds;
        this.logs = logs;
        this.tally = tally;
        this.postponed = new Shelf(state, seeds, "postponed");
        this.undecided = new Shelf(state, seeds, "undecided");
    }

    /** Postpones all links until the matching {@link #endLoading}. */
    public void beginLoading() {
        loaders.incrementAndGet();
    }

    public void endLoading() {
        loaders.decrementAndGet();
    }

    public boolean isLoading() {
        return loaders.get() > 0;
    }

    public long postponedCount() {
        return postponed.size();
    }

    public long undecidedCount() {
        return undecided.size();
    }

    /** For when URLs have been taken out of the frontier, or the rules have changed. */
    public void forgetRecent() {
        queuedLately.clear();
        refusedLately.clear();
    }

    public void routeOutlinks(Chains chains, Visit visit, Routing routing) {
        Candidate page = visit.candidate();
        if (visit.status() >= 400) {
            visit.dropLinks(_ -> true, Status.OUT_OF_SCOPE, "it was found on an error page");
        }
        for (Visit.DroppedLink dropped : visit.droppedLinks()) {
            routing.refused.add(LogEntry.skipped(page.follow(dropped.link()), dropped.status(), dropped.reason()));
            routing.applyIfLarge();
        }
        boolean loading = isLoading();
        for (Outlink link : visit.outlinks()) {
            if (link.hop() == Hop.REDIRECT ? page.role() == Role.PREREQUISITE : isQueuedLately(link)) {
                continue;
            }
            Candidate candidate = page.follow(link);
            if (link.hop() == Hop.REDIRECT && isRespelling(chains, visit, link.url())) {
                candidate = candidate.with(Attribute.FORCE_FETCH, true);
            }
            if (loading) {
                routing.postponed.add(candidate);
            } else {
                judge(chains, candidate, routing);
            }
            routing.applyIfLarge();
        }
    }

    /** Runs the candidate chain. */
    public void judge(Chains chains, Candidate candidate, Routing routing) {
        try (Pass pass = new Pass(chains.newVisit(candidate))) {
            pass.run(chains, Stage.SCOPE, Stage.PREPARE);
            Visit judged = pass.visit();
            if (judged.outcome() instanceof Outcome.Missed missed) {
                routing.refused.add(LogEntry.skipped(candidate, missed.status(), missed.reason()));
                if (missed.temporary()) {
                    routing.undecided.add(candidate);
                }
            } else {
                accept(chains, judged.candidate(), judged.settings(), routing);
            }
        }
    }

    /** Whether the candidate chain passes the URI. Nothing is queued or logged. */
    public boolean admits(Chains chains, Candidate candidate) {
        Routing routing = new Routing();
        judge(chains, candidate, routing);
        return !routing.accepted.isEmpty();
    }

    /** Passes a URI without asking the candidate chain. */
    public void accept(Chains chains, Candidate candidate, Settings settings, Routing routing) {
        routing.accepted.add(new Routing.Accepted(candidate, chains.seenKey(candidate.url(), settings), settings));
    }

    /** Call it in an atomic section; all the links descend from that seed. */
    public void apply(Chains chains, Routing routing, long seedId) {
        if (seeds.read(seedId, SeedOutcome::isWithdrawn)) {
            return;
        }
        if (frontier.peers().isPresent()) {
            share(routing, seedId, frontier.peers().get());
        } else {
            queue(chains, routing, seedId);
        }
        routing.postponed.forEach(candidate -> postponed.add(QueuedUri.unkeyed(candidate, seedId)));
        routing.undecided.forEach(candidate -> undecided.add(QueuedUri.unkeyed(candidate, seedId)));
        for (LogEntry entry : routing.refused) {
            if (!refusedLately.add(entry.candidate())) {
                continue;
            }
            if (entry.status() == Status.OUT_OF_SCOPE) {
                logs.notFollowed(entry);
                tally.countNotFollowed(entry, seedId);
            } else if (!frontier.hasSeen(entry.candidate().url().toString())) {
                logs.done(entry);
                tally.count(entry, seedId);
            }
        }
    }

    private void queue(Chains chains, Routing routing, long seedId) {
        for (Routing.Accepted link : routing.accepted) {
            QueuedUri uri = new QueuedUri(link.candidate(), seedId, link.seenKey());
            if (link.candidate().isSeedRedirect()) {
                addSeedRedirect(chains, uri, link.settings());
            } else {
                frontier.add(uri);
                queuedLately.add(link.candidate());
            }
        }
    }

    /** This worker's own hosts are no exception: whoever takes them over must find their links. */
    private void share(Routing routing, long seedId, Peers peers) {
        SharedQueues queues = new SharedQueues(frontier);
        List<News> news = new ArrayList<>();
        for (Routing.Accepted link : routing.accepted) {
            Candidate found = link.candidate();
            if (found.isSeedRedirect()) {
                news.add(new News.SeedRedirected(found.seed(), found.url()));
                news.add(new News.Found(found));
            } else if (queues.isNews(new QueuedUri(found, seedId, link.seenKey()))) {
                news.add(new News.Found(found));
            }
            queuedLately.add(found);
        }
        peers.tell(news);
    }

    private void addSeedRedirect(Chains chains, QueuedUri uri, Settings settings) {
        Candidate target = uri.candidate();
        chains.tellSeedListeners(listener -> listener.seedRedirected(target.seed(), target.url(), settings));
        long other = frontier.addSeedRedirect(uri);
        var _ = seeds.update(uri.seedId(), outcome -> {
            if (other == uri.seedId()) {
                return outcome;
            } else if (other != 0 && outcome.join(other).markCaptured()) {
                // The other seed answers for what became of the page.
                tally.add(Tally.Total.SEEDS_CAPTURED, 1);
            }
            return outcome.fetched(target.hops().length(), target.url(), Status.UNTRIED, "");
        });
    }

    private boolean isQueuedLately(Outlink link) {
        return queuedLately.contains(link.url(), link.hop().letter())
                && !link.attributes().isSet(Attribute.FORCE_FETCH);
    }

    /** Whether a redirect leads to another URL with the same key, as one that adds a session id does. */
    private static boolean isRespelling(Chains chains, Visit visit, WebUrl target) {
        return !target.equals(visit.url())
                && chains.seenKey(target, visit.settings()).equals(chains.seenKey(visit.url(), visit.settings()));
    }
}
