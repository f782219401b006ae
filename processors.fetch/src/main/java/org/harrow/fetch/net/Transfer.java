package org.harrow.fetch.net;

import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * One visit's use of the network, under the eye of the watchdog, which ends it by closing its socket. A socket time-out
 * would not do: a server that drips bytes into a TLS record or handshake never trips one.
 *
 * <p>The visit's thread reports progress; the watchdog calls {@link #check}; any thread may {@link #cancel}.
 */
public final class Transfer {
    private final Settings settings;
    private final AtomicLong received = new AtomicLong();

    private @Nullable Socket socket;
    private @Nullable String overrun;
    private boolean cancelled;
    private boolean connecting;
    private boolean streaming;
    private long started;
    private long lastProgress;
    private long lastReceived;
    private long windowStart;
    private long windowReceived;

    Transfer(Settings settings) {
        this.settings = settings;
    }

    public void received(int bytes) {
        received.addAndGet(bytes);
    }

    /** Says that the response has no declared length. */
    public synchronized void streaming() {
        streaming = true;
    }

    /** The time limit that ended the last phase, in words. */
    public synchronized Optional<String> overrun() {
        return Optional.ofNullable(overrun);
    }

    /** Starts a phase, with all its limits afresh: connecting, or else a request and its response. */
    synchronized void begin(Socket watched, boolean isConnecting) {
        socket = watched;
        connecting = isConnecting;
        streaming = false;
        overrun = null;
        received.set(0);
        lastReceived = 0;
        windowReceived = 0;
        started = System.nanoTime();
        lastProgress = started;
        if (cancelled) {
            Connection.close(watched);
        }
    }

    /** After this the socket is left alone. */
    synchronized void end() {
        socket = null;
    }

    synchronized void cancel() {
        cancelled = true;
        if (socket != null) {
            Connection.close(socket);
        }
    }

    synchronized void check(long now) {
        if (socket == null || overrun != null) {
            return;
        }
        overrun = connecting ? exceeded(TimeLimits.CONNECT, now - started, "no connection within") : checkResponse(now);
        if (overrun != null) {
            Connection.close(socket);
        }
    }

    private @Nullable String checkResponse(long now) {
        long total = received.get();
        if (lastReceived == 0) {
            windowStart = now;
        }
        if (total != lastReceived) {
            lastReceived = total;
            lastProgress = now;
        }
        String problem = exceeded(TimeLimits.IDLE, now - lastProgress, "the server sent nothing for");
        if (problem == null) {
            problem = exceeded(TimeLimits.MAX_TIME, now - started, "the response took more than");
        }
        if (problem == null && streaming) {
            problem = exceeded(TimeLimits.MAX_STREAM_TIME, now - started, "the stream went on for more than");
        }
        return problem == null ? checkRate(now, total) : problem;
    }

    private @Nullable String checkRate(long now, long total) {
        long span = now - windowStart;
        if (!isOver(TimeLimits.RATE_WINDOW, span)) {
            return null;
        }
        double rate = (total - windowReceived) * 1e9 / span;
        windowStart = now;
        windowReceived = total;
        long least = settings.get(TimeLimits.MIN_RATE);
        return rate < least
                ? "the server sent less than " + least + " bytes a second (" + TimeLimits.MIN_RATE + ")"
                : null;
    }

    private @Nullable String exceeded(Setting<Duration> limit, long nanos, String words) {
        return isOver(limit, nanos)
                ? words + " " + Quantities.formatDuration(settings.get(limit)) + " (" + limit + ")"
                : null;
    }

    private boolean isOver(Setting<Duration> limit, long nanos) {
        Duration longest = settings.get(limit);
        return longest.isPositive() && Duration.ofNanos(nanos).compareTo(longest) > 0;
    }
}
