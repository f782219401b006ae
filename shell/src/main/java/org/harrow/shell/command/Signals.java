package org.harrow.shell.command;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.harrow.api.control.RefusedException;

/** Ctrl-C, SIGTERM and a closed terminal, which all ask for the same. */
public final class Signals {
    /** The first signal stops in good order and the second cuts fetches short. This one does not wait at all. */
    private static final int LAST_STRAW = 3;

    private Signals() {}

    /** Calls the handler with the number of signals so far, each time on a new thread. It replaces any other. */
    @SuppressWarnings("SunApi") // The JDK has no other way to take a signal and live on.
    public static void handle(IntConsumer handler) {
        AtomicInteger received = new AtomicInteger();
        for (String name : List.of("INT", "TERM", "HUP")) {
            try {
                sun.misc.Signal.handle(new sun.misc.Signal(name), _ -> deliver(received.incrementAndGet(), handler));
            } catch (IllegalArgumentException _) {
                // This system lacks the signal, or -Xrs keeps it from us.
            }
        }
    }

    private static void deliver(int count, IntConsumer handler) {
        if (count >= LAST_STRAW) {
            Runtime.getRuntime().halt(Output.INTERRUPTED);
        }
        try {
            handler.accept(count);
        } catch (RefusedException _) {
            // The crawl ended just before.
        }
    }
}
