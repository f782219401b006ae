package org.harrow.itest.crash;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.harrow.itest.Sites;

/**
 * The sites of a {@link CrashTrial}. Each is a chain of pages, so a single lost link loses all the rest; its first page
 * sets a cookie that the others expect, and some pages embed a large file.
 */
final class CrashSites implements AutoCloseable {
    static final int COUNT = 4;

    /** A file that goes into the WARC being filled. Those of three times the size get a WARC of their own. */
    static final int APPENDED_FILE_BYTES = 1_000_000;

    private static final int PAGES_PER_LARGE_FILE = 40;
    private static final String PAGE = "/page/";

    private final Sites sites = new Sites("127.77.0.");
    private final List<Reply> largeFiles = List.of(noise(3 * APPENDED_FILE_BYTES), noise(APPENDED_FILE_BYTES));
    private final AtomicInteger pages = new AtomicInteger();
    private final AtomicInteger furthestPage = new AtomicInteger();
    private final AtomicInteger withoutCookie = new AtomicInteger();
    private volatile int pagesPerSite = Integer.MAX_VALUE;

    /** The chains have no end at first, so that there is something to crawl however many kills it takes. */
    CrashSites() throws IOException {
        for (int i = 0; i < COUNT; i++) {
            sites.add().otherwise(this::answer);
        }
    }

    String seed(int site) {
        return sites.all().get(site).url(PAGE + 0);
    }

    /** The length must lie beyond the {@link #furthestPage}. */
    void endChains(int length) {
        pagesPerSite = length;
    }

    int pageRequests() {
        return pages.get();
    }

    int furthestPage() {
        return furthestPage.get();
    }

    int requestsWithoutCookie() {
        return withoutCookie.get();
    }

    /** The longest time from a request that had to be repeated, to the kill that cost it. */
    Duration longestRepeat(NavigableSet<Instant> kills) {
        Duration longest = Duration.ZERO;
        for (Site site : sites.all()) {
            Map<String, Instant> asked = new HashMap<>();
            for (Site.Request request : site.requests()) {
                Instant before = asked.put(request.target(), request.time());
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
            int page = Integer.parseInt(path.replaceAll("\\D", ""));
            largeFiles.get(page / PAGES_PER_LARGE_FILE % largeFiles.size()).handle(exchange);
        } else {
            Reply.status(404).handle(exchange);
        }
    }

    private Reply page(int number, HttpExchange exchange) {
        pages.incrementAndGet();
        furthestPage.accumulateAndGet(number, Math::max);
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

    private static Reply noise(int bytes) {
        byte[] noise = new byte[bytes];
        new Random(1).nextBytes(noise);
        return Reply.of("image/png", noise);
    }

    @Override
    public void close() {
        sites.close();
    }
}
