package org.harrow.itest.hostile;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.harrow.itest.Gzip;
import org.harrow.itest.Reply;

/** Answers that are made to exhaust a fetcher. */
public final class HostileServers {
    private static final int MEGABYTE = 1_000_000;

    private HostileServers() {}

    public static HttpHandler endlessStream() {
        return repeating(0, Integer.MAX_VALUE, new byte[MEGABYTE], Duration.ZERO);
    }

    /** One byte after each pause. */
    public static HttpHandler drip(Duration pause) {
        return repeating(MEGABYTE, MEGABYTE, new byte[1], pause);
    }

    public static HttpHandler compressionBomb(int megabytes) throws IOException {
        return Reply.of("text/html", Gzip.repeating("<p>", new byte[MEGABYTE], megabytes, "</p>"))
                .withHeader("Content-Encoding", "gzip");
    }

    public static HttpHandler cookieFlood() {
        return exchange -> {
            IntStream.range(0, 5000).forEach(i -> exchange.getResponseHeaders().add("Set-Cookie", "c" + i + "=1"));
            Reply.html("").handle(exchange);
        };
    }

    /** A declared length of 0 makes it chunked. */
    static HttpHandler repeating(long declared, int times, byte[] block, Duration pause) {
        return exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "video/mp4");
            exchange.sendResponseHeaders(200, declared);
            for (int i = 0; i < times; i++) {
                exchange.getResponseBody().write(block);
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(pause.toNanos());
            }
        };
    }
}
