package org.harrow.engine.crawl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.PageFetcher;
import org.harrow.api.spi.PageRequest;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.chain.Pass;
import org.harrow.engine.chain.RuleSequence;
import org.harrow.engine.chain.StragglerException;
import org.harrow.engine.frontier.RetryPolicy;
import org.harrow.engine.frontier.Ticket;
import org.harrow.engine.report.Tally;
import org.harrow.engine.state.EngineThreads;
import org.jspecify.annotations.Nullable;

/**
 * Fetches for one page while it is rendered. Each request is a visit without a ticket, which enters the chains leg by
 * leg as any other does, and is stored in an atomic section of its own. Nothing is tried twice here: a passing fault is
 * left to the frontier. Any thread may use it.
 */
final class PageFetches implements PageFetcher {
    private static final int MAX_PREREQUISITES = 60;
    private static final String FROM_ARCHIVE = "fromArchive";
    private static final String RESTING = "its host failed a moment ago";

    private final Visitor visitor;
    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final FetchTraffic traffic;
    private final Ticket page;
    private final Set<Visit> underWay = ConcurrentHashMap.newKeySet();
    private final ReentrantReadWriteLock running = new ReentrantReadWriteLock();
    private volatile boolean ended;
    private volatile @Nullable RuntimeException failure;

    PageFetches(Visitor visitor, Ticket page) {
        this.visitor = visitor;
        this.parts = visitor.parts();
        this.keeper = visitor.keeper();
        this.traffic = visitor.traffic();
        this.page = page;
    }

    @Override
    public Fetch prepare(Candidate candidate, PageRequest request) {
        List<Pass> passes = new ArrayList<>();
        return new Fetch() {
            @Override
            public Optional<Capture> run() {
                return EngineThreads.call(() -> whileRendering(() -> request.isGet()
                        ? traffic.alone(candidate.url(), () -> fetch(candidate, request, passes))
                        : fetch(candidate, request, passes)));
            }

            @Override
            public void close() {
                passes.forEach(Pass::close);
            }
        };
    }

    /** Cuts short what is under way and waits for it. Throws what kept a response from being stored. */
    void end() {
        ended = true;
        underWay.forEach(Visit::cancel);
        // Never unlocked: no fetch begins after those that this waits for.
        running.writeLock().lock();
        RuntimeException unstored = failure;
        if (unstored != null) {
            throw unstored;
        }
    }

    private Optional<Capture> whileRendering(Supplier<Optional<Capture>> fetch) {
        if (ended || !running.readLock().tryLock()) {
            return Optional.empty();
        }
        try {
            return fetch.get();
        } catch (StragglerException _) {
            return Optional.empty();
        } catch (RuntimeException e) {
            failure = e;
            return Optional.empty();
        } finally {
            running.readLock().unlock();
        }
    }

    private Optional<Capture> fetch(Candidate candidate, PageRequest request, List<Pass> passes) {
        Pass pass = attempt(candidate, request, passes);
        Visit visit = pass.visit();
        if (request.isGet() && (visit.capture().isEmpty() || isFault(visit))) {
            return Optional.empty();
        } else if (!visit.notes().containsKey(FROM_ARCHIVE)) {
            finish(pass);
        }
        return visit.capture();
    }

    /** Fetches the prerequisites, and then the URI. */
    private Pass attempt(Candidate candidate, PageRequest request, List<Pass> passes) {
        while (true) {
            Pass pass = begin(candidate, request, passes);
            send(pass);
            if (!(pass.visit().outcome() instanceof Outcome.Deferred(Candidate prerequisite))) {
                return pass;
            } else if (passes.size() > MAX_PREREQUISITES) {
                pass.visit().miss(Status.PREREQUISITE_UNSCHEDULABLE, "it keeps asking for " + prerequisite.url());
                return pass;
            } else if (traffic.isResting(candidate.url())) {
                pass.visit().missForNow(Status.CONNECT_FAILED, RESTING);
                return pass;
            }
            traffic.unlessUnderWay(prerequisite.url(), () -> {
                Pass first = attempt(prerequisite, PageRequest.PLAIN, passes);
                if (isFault(first.visit())) {
                    traffic.rest(candidate.url());
                } else {
                    finish(first);
                }
            });
        }
    }

    private Pass begin(Candidate candidate, PageRequest request, List<Pass> passes) {
        Pass pass = new Pass(keeper.use(chains -> chains.newVisit(candidate)));
        var _ = pass.visit().memo(PageRequest.class, () -> request);
        passes.add(pass);
        return pass;
    }

    private void send(Pass pass) {
        Visit visit = pass.visit();
        underWay.add(visit);
        try {
            if (ended) {
                throw new StragglerException();
            }
            keeper.enter(chains -> admit(chains, pass));
            if (!(pass.visit().outcome() instanceof Outcome.Pending)) {
                return;
            } else if (traffic.isResting(visit.url())) {
                pass.visit().missForNow(Status.CONNECT_FAILED, RESTING);
                return;
            }
            visitor.fetch(pass);
        } finally {
            underWay.remove(visit);
        }
        int status = pass.visit().status();
        if (status == 429 || status == 503 || status == Status.CONNECT_FAILED) {
            traffic.rest(visit.url());
        }
    }

    /** The archive is asked last, so that it gives a page nothing that the page may not fetch. */
    private static void admit(Chains chains, Pass pass) {
        boolean prerequisite = pass.visit().candidate().role() == Role.PREREQUISITE;
        if (!prerequisite) {
            RuleSequence.Ruling ruling = chains.scope().decide(pass.visit());
            if (ruling.decision() != Decision.ACCEPT) {
                pass.visit().miss(ruling.status(pass.visit()), ruling.reason(pass.visit()));
                return;
            }
        }
        pass.run(chains, Stage.PRECONDITION);
        Visit visit = pass.visit();
        if (!prerequisite
                && visit.outcome() instanceof Outcome.Pending
                && PageRequest.of(visit).isGet()) {
            chains.stored(visit).filter(stored -> suits(visit, stored)).ifPresent(stored -> {
                visit.fetched(stored);
                visit.note(FROM_ARCHIVE, "true");
            });
        }
    }

    private void finish(Pass pass) {
        PageRequest request = PageRequest.of(pass.visit());
        keeper.enter(chains -> {
            if (request.isGet() && pass.visit().capture().isPresent()) {
                pass.run(chains, Stage.EXTRACT);
            }
            visitor.dispose(chains, page, pass, entry -> {
                Visit visit = pass.visit();
                boolean mayBePage = request.scripted() && Html.isHtml(visit);
                Optional<String> seenKey = request.isGet() && visit.url().isHttp() && !mayBePage
                        ? visit.capture().map(_ -> chains.seenKey(visit.url(), visit.settings()))
                        : Optional.empty();
                parts.frontier().fetchedAside(visit.url(), seenKey, host -> Tally.countForHost(entry, host));
            });
        });
    }

    private static boolean isFault(Visit visit) {
        return RetryPolicy.isPassingFault(visit, visit.candidate().role() == Role.PREREQUISITE);
    }

    /** An error may have been the answer to other headers, and servers grant CORS only to requests that ask for it. */
    private static boolean suits(Visit visit, Capture stored) {
        String origin = PageRequest.of(visit)
                .headers()
                .first("Origin")
                .orElse(visit.url().origin());
        String allowed = stored.headers().first("Access-Control-Allow-Origin").orElse("");
        return (stored.status() == 404 || (stored.status() < 400 && stored.status() != 304))
                && (origin.equals(visit.url().origin()) || allowed.equals("*") || allowed.equals(origin));
    }
}
