package org.harrow.itest;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Keeps a crawl busy for as long as a test needs: {@code /page/N} links to {@code /page/N+1} until {@link #finish}.
 * Since each page is the only way to the next, one page that is lost or goes unextracted ends the crawl early.
 */
public final class EndlessSite implements AutoCloseable {
    private static final String PAGE = "/page/";

    private final Site site = Site.plain();
    private final String markup;
    private final AtomicInteger latest = new AtomicInteger();
    private volatile int last = Integer.MAX_VALUE;

    /** Each page also holds {@code markup}, with its number in place of {@code #}. Other paths are plain text. */
    public EndlessSite(String markup) throws IOException {
        this.markup = markup;
        site.otherwise(this::answer);
    }

    public Site site() {
        return site;
    }

    /** The number of the page that was requested last. */
    public int latest() {
        return latest.get();
    }

    /** Waits for a page whose whole visit, the judging of its links too, falls within this call; returns its number. */
    public int awaitWholePage(HarrowProcess crawler) {
        int page = latest() + 2;
        crawler.await("page " + page + " being done", () -> latest() > page + 1);
        return page;
    }

    /** Lets the crawl end, and returns the paths of all the pages that it will then have been led to. */
    public List<String> finish() {
        last = latest() + 5;
        return IntStream.rangeClosed(0, last).mapToObj(number -> PAGE + number).toList();
    }

    @Override
    public void close() {
        site.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/")) {
            Reply.html(linkTo(0)).handle(exchange);
        } else if (path.startsWith(PAGE)) {
            int number = Integer.parseInt(path.substring(PAGE.length()));
            latest.accumulateAndGet(number, Math::max);
            String next = number < last ? linkTo(number + 1) : "";
            Reply.html(markup.replace("#", String.valueOf(number)) + next).handle(exchange);
        } else {
            Reply.of("text/plain", "# " + path).handle(exchange);
        }
    }

    private static String linkTo(int number) {
        return "<a href='" + PAGE + number + "'>next</a>";
    }
}
