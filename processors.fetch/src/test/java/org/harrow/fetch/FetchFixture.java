package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.auth.LoginPrecondition;
import org.harrow.fetch.auth.LoginRenewal;
import org.harrow.fetch.auth.LoginReview;
import org.harrow.fetch.dns.DnsFetcher;
import org.harrow.fetch.dns.DnsPrecondition;
import org.harrow.fetch.dns.DnsReview;
import org.harrow.fetch.http.HttpFetcher;
import org.harrow.fetch.robots.RobotsPrecondition;
import org.harrow.fetch.robots.RobotsReview;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The bundle's processors in a test job, with as much of an engine as prerequisites need, a site and a resolver. */
abstract class FetchFixture {
    @TempDir
    Path folder;

    TestJob job;
    WireServer site;
    StandInResolver resolver;
    final List<Visit> done = new CopyOnWriteArrayList<>();
    private Processor[] fetchChain;
    private Processor[] reviews;

    @BeforeEach
    void open() throws IOException {
        site = new WireServer();
        resolver = new StandInResolver();
        job = new TestJob(folder).set("dns.servers", resolver.address());
    }

    @AfterEach
    void close() throws IOException {
        job.close();
        site.close();
        resolver.close();
    }

    void restart() {
        job.close();
        fetchChain = null;
    }

    Visit fetch(String url) throws IOException {
        return fetch(seed(url));
    }

    Visit fetch(Candidate candidate) throws IOException {
        for (int deferrals = 0; deferrals < 40; deferrals++) {
            Visit visit = attempt(job.visit(candidate));
            if (!(visit.outcome() instanceof Outcome.Deferred(Candidate prerequisite))) {
                return review(visit);
            }
            fetch(prerequisite);
        }
        throw new AssertionError(candidate.url() + " is deferred without end");
    }

    /** Runs the fetch chain, whose effects wait for {@link #review}. */
    Visit attempt(Visit visit) throws IOException {
        startProcessors();
        for (Processor processor : fetchChain) {
            if (processor.handles(visit) && !processor.process(visit).equals(Verdict.PROCEED)) {
                break;
            }
        }
        return visit;
    }

    Visit review(Visit visit) throws IOException {
        for (Visit.Effect effect : visit.effects()) {
            effect.apply(visit);
        }
        done.add(job.run(visit, reviews));
        return visit;
    }

    private synchronized void startProcessors() throws IOException {
        if (fetchChain == null) {
            fetchChain = new Processor[] {
                job.start(new DnsPrecondition()),
                job.start(new RobotsPrecondition()),
                job.start(new LoginPrecondition()),
                job.start(new DnsFetcher()),
                job.start(new HttpFetcher()),
                job.start(new LoginRenewal())
            };
            reviews = new Processor[] {
                job.start(new DnsReview()), job.start(new RobotsReview()), job.start(new LoginReview())
            };
        }
    }

    static Candidate seed(String url) {
        return Candidate.of(Seed.of(WebUrl.parse(url), "test"));
    }

    static Candidate link(String from, Hop hop, String to) {
        return seed(from).follow(new Outlink(WebUrl.parse(to), hop, "test"));
    }

    static Capture capture(Visit visit) {
        return visit.capture().orElseThrow(() -> new AssertionError(visit.outcome()));
    }

    static Outcome.Missed missed(Visit visit) {
        assertThat(visit.outcome()).isInstanceOf(Outcome.Missed.class);
        return (Outcome.Missed) visit.outcome();
    }

    static String text(Body body) throws IOException {
        try (InputStream in = body.open()) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
    }

    /** All that a writer or a log could learn from the visits so far. */
    String archived() throws IOException {
        StringBuilder all = new StringBuilder(job.alerts().toString());
        for (Visit visit : done) {
            all.append(visit.url()).append(visit.outcome()).append(visit.notes());
            if (visit.capture().isPresent()) {
                all.append(text(capture(visit).wire().request()))
                        .append(text(capture(visit).wire().response()));
            }
        }
        return all.toString();
    }
}
