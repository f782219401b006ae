package org.harrow.itest.crash;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;

/**
 * The sites of a {@link CrashTrial}. Each is a chain of pages, so a single lost link loses all the rest; its first page
 * sets a cookie that the others expect, and some pages embed a large file.
 */
final class CrashSites implements AutoCloseable {
    static final int COUNT = 4;

    private static final int PAGES_PER_LARGE_FILE = 100;
    private static final int LARGE_FILE_BYTES = 3_000_000;
    private static final String PAGE = "/page/";

    private final List<Site> sites = new ArrayList<>();
    private final int pagesPerSite;
    private final Reply largeFile;
    private final AtomicInteger pages = new AtomicInteger();
    private final AtomicInteger largeFiles = new AtomicInteger();
    private final AtomicInteger withoutCookie = new AtomicInteger();

    CrashSites(int pagesPerSite) throws IOException {
        this.pagesPerSite = pagesPerSite;
        byte[] noise = new byte[LARGE_FILE_BYTES];
        new Random(1).nextBytes(noise);
        largeFile = Reply.of("image/png", noise);
        for (int i = 0; i < COUNT; i++) {
            sites.add(Site.plain("127.77.0." + (i + 1)).otherwise(this::answer));
        }
    }

    String seed(int site) {
        return sites.get(site).url(PAGE + 0);
    }

    int pageRequests() {
        return pages.get();
    }

    int largeFileRequests() {
        return largeFiles.get();
    }

    int requestsWithoutCookie() {
        return withoutCookie.get();
    }

    /** The longest time from a request that had to be repeated, to the kill that cost it. */
    Duration longestRepeat(Instant since, NavigableSet<Instant> kills) {
        Duration longest = Duration.ZERO;
        for (Site site : sites) {
            Map<String, Instant> asked = new HashMap<>();
            for (Site.Request request : site.requests()) {
                Instant before = request.time().isAfter(since) ? asked.put(request.target(), request.time()) : null;
                Instant kill = before == null ? null : kills.ceiling(before);
                if (kill != null
                        && kill.isBefore(request.time())
                        && Duration.between(before, kill).compareTo(longest) > 0) {
                    longest = Duration.between(before, kill);
                }
            }
        }
        return longest;
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.startsWith(PAGE)) {
            page(Integer.parseInt(path.substring(PAGE.length())), exchange).handle(exchange);
        } else if (path.startsWith("/large/")) {
            largeFiles.incrementAndGet();
            largeFile.handle(exchange);
        } else {
            Reply.status(404).handle(exchange);
        }
    }

    private Reply page(int number, HttpExchange exchange) {
        pages.incrementAndGet();
        Reply page =
                Reply.html("<!doctype html><title>Page " + number + " of " + exchange.getLocalAddress() + "</title>"
                        + (number + 1 < pagesPerSite ? "<a href=" + (number + 1) + ">next</a>" : "")
                        + (number % PAGES_PER_LARGE_FILE == 10 ? "<img src=/large/" + number + ".png>" : "")
                        + "<a href=" + number / 2 + ">back</a>");
        if (number == 0) {
            return page.withHeader("Set-Cookie", "visitor=known; Path=/");
        }
        if (!"visitor=known".equals(exchange.getRequestHeaders().getFirst("Cookie"))) {
            withoutCookie.incrementAndGet();
        }
        return page;
    }

    @Override
    public void close() {
        sites.forEach(Site::close);
    }
}
