package org.harrow.itest.cluster;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.harrow.api.url.WebUrl;
import org.harrow.cluster.broker.Topics;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;

/**
 * Sites in a ring, two in each partition, whose pages go on until the test ends them, so that all it does happens in
 * mid-crawl. Each page links to the next on its site and to the newest on the next site, and embeds an image from the
 * site after that. A page is made when it is first asked for, and then stays as it is.
 */
final class GrowingWeb implements AutoCloseable {
    static final int HOSTS = 2 * Workers.PARTITIONS;

    /** A site that nobody fetches from gets no more images than this, so that it has little to catch up on. */
    private static final int IMAGES_AHEAD = 4;

    private final List<Site> sites = new ArrayList<>();
    private final Map<String, String> pages = new HashMap<>();
    private final Set<String> linked = new HashSet<>();
    private final int[] newest = new int[HOSTS];
    private final int[] imagesAhead = new int[HOSTS];
    private boolean adverts;
    private boolean ended;

    GrowingWeb() throws IOException {
        for (int host = 0; host < HOSTS; host++) {
            int number = host;
            sites.add(siteIn(host % Workers.PARTITIONS, "127.0.11." + (host + 1))
                    .otherwise(exchange -> answer(number, exchange)));
        }
        linked.addAll(seeds());
    }

    /** The port is part of a host's queue key, so this tries ports until one fits. */
    static Site siteIn(int partition, String address) throws IOException {
        while (true) {
            Site site = Site.plain(address);
            if (Topics.partitionOf(WebUrl.parse(site.url("/")), Workers.PARTITIONS) == partition) {
                return site;
            }
            site.close();
        }
    }

    /** Gives each page a link to an advert on its site, which is not among the {@link #urls}. */
    synchronized GrowingWeb withAdverts() {
        adverts = true;
        return this;
    }

    List<Site> sites() {
        return sites;
    }

    List<String> seeds() {
        return sites.stream().map(site -> site.url("/0")).toList();
    }

    synchronized void end() {
        ended = true;
    }

    /** Every page and image that has been linked to. */
    synchronized Set<String> urls() {
        return Set.copyOf(linked);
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
        reply(host, exchange.getRequestURI().getPath().substring(1)).handle(exchange);
    }

    private synchronized Reply reply(int host, String name) {
        if (name.endsWith(".png")) {
            imagesAhead[host]--;
            return Reply.of("image/png", host + name);
        }
        return name.matches("\\d+")
                ? Reply.html(pages.computeIfAbsent(host + "/" + name, _ -> newPage(host, Integer.parseInt(name))))
                : Reply.status(404);
    }

    private String newPage(int host, int page) {
        newest[host] = page;
        int beside = (host + 1) % HOSTS;
        int shown = (host + 2) % HOSTS;
        StringBuilder html = new StringBuilder("<title>Page %d of site %d</title>".formatted(page, host));
        html.append("<a href='%s'>beside</a>".formatted(link(beside, "/" + newest[beside])));
        if (imagesAhead[shown] < IMAGES_AHEAD) {
            imagesAhead[shown]++;
            html.append("<img src='%s'>".formatted(link(shown, "/" + page + ".png")));
        }
        if (adverts) {
            html.append("<a href='/advert-%d'>advert</a>".formatted(page));
        }
        if (!ended) {
            html.append("<a href='%s'>next</a>".formatted(link(host, "/" + (page + 1))));
        }
        return html.toString();
    }

    private String link(int host, String target) {
        String url = sites.get(host).url(target);
        linked.add(url);
        return url;
    }
}
