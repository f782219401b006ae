package org.harrow.bench.web;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.harrow.itest.Sites;

/** Well-behaved hosts, each a chain of small pages that goes on until it is told to end. */
public final class SteadyHosts {
    /** How they were crawled over some time; a gap is the time between two requests to one host. */
    public record Pace(double pagesPerSecond, Duration gapAt99Percent, Duration longestGap) {}

    private final List<Site> hosts = new ArrayList<>();
    private volatile boolean ended;

    public SteadyHosts(Sites sites, int count) throws IOException {
        while (hosts.size() < count) {
            hosts.add(sites.addPrompt().otherwise(exchange -> {
                String path = exchange.getRequestURI().getPath();
                if (path.matches("/\\d*")) {
                    int next = Integer.parseInt("0" + path.substring(1)) + 1;
                    Reply.html("<h1>Page " + next + "</h1>" + (ended ? "" : "<a href=/" + next + ">next</a>"))
                            .handle(exchange);
                } else {
                    Reply.status(404).handle(exchange);
                }
            }));
        }
    }

    /** Whether each host has had that many requests. */
    public boolean haveHad(int requests) {
        return hosts.stream().allMatch(host -> host.requests().size() >= requests);
    }

    /** Ends the chains, and gives the pace from that time until now. */
    public Pace end(Instant since) {
        Instant now = Instant.now();
        ended = true;
        List<Duration> gaps = new ArrayList<>();
        for (Site host : hosts) {
            Instant last = since;
            for (Site.Request request : host.requests()) {
                if (request.time().isAfter(since) && request.time().isBefore(now)) {
                    gaps.add(Duration.between(last, request.time()));
                    last = request.time();
                }
            }
            gaps.add(Duration.between(last, now));
        }
        gaps.sort(null);
        return new Pace(
                (gaps.size() - hosts.size())
                        * 1e3
                        / Duration.between(since, now).toMillis(),
                gaps.get(gaps.size() * 99 / 100),
                gaps.getLast());
    }
}
