package org.harrow.itest.cluster;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;

/**
 * Sites in a ring, whose pages go on until the test ends them, so that all it does happens in mid-crawl. Each page links to
 * the next on its site and to its like on the next site, and embeds an image from the site after that.
 */
final class GrowingWeb implements AutoCloseable {
    private final List<Site> sites = new ArrayList<>();
    private int highestServed;
    private int last = Integer.MAX_VALUE;

    GrowingWeb(int hosts) throws IOException {
        for (int host = 0; host < hosts; host++) {
            int number = host;
            sites.add(Site.plain("127.0.11." + (host + 1)).otherwise(exchange -> answer(number, exchange)));
        }
    }

    List<Site> sites() {
        return sites;
    }

    List<String> seeds() {
        return sites.stream().map(site -> site.url("/0")).toList();
    }

    synchronized void end() {
        last = highestServed + 1;
    }

    /** Every page and image, once it has been ended. */
    synchronized List<String> urls() {
        return sites.stream()
                .flatMap(site -> IntStream.rangeClosed(0, last)
                        .boxed()
                        .flatMap(page -> Stream.of(site.url("/" + page), site.url("/" + page + ".png"))))
                .toList();
    }

    /** Every URL requested, repeats included. */
    List<String> requested() {
        return sites.stream()
                .flatMap(site -> site.requested().stream().map(site::url))
                .toList();
    }

    /** A condition that is met when every site has had a few more requests than by now. */
    Callable<Boolean> progressEverywhere() {
        Map<Site, Integer> before = sites.stream()
                .collect(Collectors.toMap(site -> site, site -> site.requests().size()));
        return () -> sites.stream().allMatch(site -> site.requests().size() > before.get(site) + 3);
    }

    Duration shortestGap() {
        return sites.stream()
                .map(Site::requests)
                .flatMap(log -> IntStream.range(1, log.size())
                        .mapToObj(i -> Duration.between(
                                log.get(i - 1).time(), log.get(i).time())))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    @Override
    public void close() {
        sites.forEach(Site::close);
    }

    private void answer(int host, HttpExchange exchange) throws IOException {
        String name = exchange.getRequestURI().getPath().substring(1);
        Reply reply = name.matches("\\d+")
                ? Reply.html(page(host, Integer.parseInt(name)))
                : name.endsWith(".png") ? Reply.of("image/png", host + name) : Reply.status(404);
        reply.handle(exchange);
    }

    private synchronized String page(int host, int page) {
        highestServed = Math.max(highestServed, page);
        return "<title>Page %d of site %d</title><a href='%s'>beside</a><img src='%s'>%s"
                .formatted(
                        page,
                        host,
                        sites.get((host + 1) % sites.size()).url("/" + page),
                        sites.get((host + 2) % sites.size()).url("/" + page + ".png"),
                        page < last ? "<a href='/" + (page + 1) + "'>next</a>" : "");
    }
}
