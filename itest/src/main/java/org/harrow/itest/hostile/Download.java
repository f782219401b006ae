package org.harrow.itest.hostile;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.harrow.itest.Archive;
import org.netpreserve.jwarc.WarcTruncationReason;

/** A huge file of a declared length, which gzip cannot shrink. */
public final class Download implements HttpHandler {
    private final byte[] megabyte = new byte[1_000_000];
    private final int megabytes;

    public Download(int megabytes) {
        this.megabytes = megabytes;
        new Random(1).nextBytes(megabyte);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        HostileServers.repeating((long) megabytes * megabyte.length, megabytes, megabyte, Duration.ZERO)
                .handle(exchange);
    }

    /** Whether the URL's response record is not marked as cut, and holds this file byte for byte. */
    public boolean isStoredWhole(Archive archive, String url) throws IOException {
        return archive.readResponse(
                url,
                response -> response.truncated() == WarcTruncationReason.NOT_TRUNCATED
                        && matches(response.http().body().stream()));
    }

    private boolean matches(InputStream body) throws IOException {
        byte[] stored = new byte[megabyte.length];
        for (int i = 0; i < megabytes; i++) {
            if (body.readNBytes(stored, 0, stored.length) < stored.length || !Arrays.equals(stored, megabyte)) {
                return false;
            }
        }
        return body.read() < 0;
    }
}
