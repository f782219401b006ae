package org.harrow.engine.crawl;

import java.util.Optional;
import java.util.function.Consumer;
import org.harrow.api.bulk.Turns;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.PageFetcher;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Pass;
import org.harrow.engine.chain.RuleSequence;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.frontier.Dispenser;
import org.harrow.engine.frontier.QueuedUri;
import org.harrow.engine.frontier.Ticket;
import org.harrow.engine.links.Routing;
import org.harrow.engine.report.LogEntry;
import org.harrow.engine.report.Tally;

/** Takes one ticket through the fetch and disposition chains, on a virtual thread of its own. */
record Visitor(CrawlParts parts, ChainKeeper keeper, Sharing sharing, Consumer<String> unstored, FetchTraffic traffic) {
    void visit(Ticket ticket) {
        Dispenser dispenser = parts.dispenser();
        try {
            Optional<Pass> admitted = keeper.use(chains -> begin(chains, ticket));
            if (admitted.isPresent()) {
                try (Pass pass = admitted.get()) {
                    sharing.entered(ticket, pass.visit());
                    if (attempt(ticket, pass)) {
                        // A rendered page may hold a share of the heap, for which other heavy work waits.
                        long weight = render(ticket, pass) ? 0 : bodyBytes(pass.visit());
                        HeavyWork.run(weight, () -> keeper.enter(chains -> finish(chains, ticket, pass)));
                    }
                }
            }
        } catch (StragglerException _) {
            dispenser.returns().giveBack(ticket);
        } catch (Pass.UnstoredException e) {
            unstored.accept(ticket.uri().url() + " is not done: " + e.getMessage());
            dispenser.returns().unstored(ticket);
        } finally {
            sharing.left(ticket);
        }
    }

    private Optional<Pass> begin(Chains chains, Ticket ticket) {
        Visit visit = chains.newVisit(ticket.uri().candidate());
        if (!parts.dispenser().admit(ticket, visit.settings())) {
            return Optional.empty();
        }
        Pass pass = new Pass(visit);
        ticket.foregone()
                .ifPresentOrElse(
                        missed -> visit.miss(missed.status(), missed.reason()), () -> recheckScope(chains, visit));
        if (visit.outcome() instanceof Outcome.Pending) {
            pass.run(chains, Stage.PRECONDITION);
        }
        return Optional.of(pass);
    }

    /** An exclude or a rule that came after the URI was queued binds it too. */
    private static void recheckScope(Chains chains, Visit visit) {
        Candidate candidate = visit.candidate();
        if (candidate.isSeed()
                || candidate.role() == Role.PREREQUISITE
                || candidate.attributes().isSet(QueuedUri.UNSCOPED)) {
            return;
        }
        RuleSequence.Ruling ruling = chains.scope().decide(visit);
        if (!ruling.failure().isEmpty()) {
            throw new Pass.UnstoredException(ruling.reason(visit));
        } else if (ruling.decision() == Decision.REJECT) {
            visit.miss(ruling.status(visit), ruling.reason(visit));
        }
    }

    /** Fetches, unless the preconditions have settled the outcome. */
    void fetch(Pass pass) {
        if (pass.visit().outcome() instanceof Outcome.Pending && !pass.visit().isCancelled()) {
            if (pass.isFinished()) {
                pass.visit().miss(Status.BLOCKED_BY_PROCESSOR, "a processor ended the fetch chain before the fetch");
            } else {
                keeper.fetch(pass);
            }
        }
        Visit visit = pass.visit();
        if (visit.isCancelled()) {
            throw new StragglerException();
        } else if (visit.outcome() instanceof Outcome.Pending) {
            visit.miss(Status.UNFETCHABLE, "no fetcher took it");
        }
    }

    /** Fetches. Returns false if the ticket has gone back, for a prerequisite or another attempt. */
    private boolean attempt(Ticket ticket, Pass pass) {
        fetch(pass);
        Visit visit = pass.visit();
        if (visit.outcome() instanceof Outcome.Deferred(Candidate prerequisite)) {
            if (parts.dispenser().returns().defer(ticket, prerequisite)) {
                return false;
            }
            visit.miss(Status.PREREQUISITE_UNSCHEDULABLE, "it keeps asking for the prerequisite " + prerequisite.url());
        }
        return !parts.dispenser().returns().retry(ticket, visit);
    }

    private static long bodyBytes(Visit visit) {
        return visit.capture().map(capture -> capture.payload().size()).orElse(0L);
    }

    /** Returns whether there was anything to render. */
    private boolean render(Ticket ticket, Pass pass) {
        Visit visit = pass.visit();
        if (visit.capture().isEmpty() || !keeper.current().isHandledAt(Stage.RENDER, visit)) {
            return false;
        }
        PageFetches fetches = new PageFetches(this, ticket);
        var _ = visit.memo(PageFetcher.class, () -> fetches);
        parts.dispenser().renderingBegins();
        try {
            keeper.render(pass);
        } finally {
            parts.dispenser().returns().renderingEnds(ticket, visit);
            fetches.end();
        }
        if (visit.isCancelled()) {
            throw new StragglerException();
        }
        return true;
    }

    private void finish(Chains chains, Ticket ticket, Pass pass) {
        if (ticket.attempts() > 1) {
            pass.visit().annotate(ticket.attempts() + "t");
        }
        if (pass.visit().capture().isPresent()) {
            pass.run(chains, Stage.EXTRACT);
        }
        dispose(
                chains,
                ticket,
                pass,
                entry -> parts.dispenser()
                        .returns()
                        .done(ticket, pass.visit(), host -> Tally.countForHost(entry, host)));
    }

    /** Runs the disposition chain and stores the visit; {@code settle} tells the frontier, in the same atomic section. */
    void dispose(Chains chains, Ticket ticket, Pass pass, Consumer<LogEntry> settle) {
        var _ = pass.visit().memo(Routing.class, () -> new Routing(part -> applyEarly(chains, ticket, part)));
        pass.run(chains, Stage.REVIEW, Stage.WRITE, Stage.CANDIDATES, Stage.FINISH);
        boolean stored = parts.state().atomically(() -> {
            if (chains.isOutdated()) {
                return false;
            }
            settle.accept(store(chains, ticket, pass));
            return true;
        });
        if (!stored) {
            throw new StragglerException();
        }
    }

    private void applyEarly(Chains chains, Ticket ticket, Routing part) {
        parts.state().atomically(() -> {
            if (!chains.isOutdated()) {
                parts.router().apply(chains, part, ticket.uri().seedId());
            }
        });
        Turns.giveWay();
    }

    private LogEntry store(Chains chains, Ticket ticket, Pass pass) {
        pass.applyEffects();
        Visit visit = pass.visit();
        long seedId = ticket.uri().seedId();
        LogEntry entry = LogEntry.of(visit, ticket.worker());
        parts.logs().done(entry);
        visit.badLinks()
                .forEach(link -> parts.logs().badLink(visit.url().toString(), link.problem(), link.reference()));
        parts.tally().count(entry, seedId);
        parts.router().apply(chains, visit.memo(Routing.class, Routing::new), seedId);
        return entry;
    }
}
