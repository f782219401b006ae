package org.harrow.shell.crawl;

import java.time.Duration;
import org.harrow.shell.command.Output;

/** Progress as a line that is redrawn at a terminal, and printed now and then elsewhere. Any thread may call it. */
final class Display {
    private static final Duration PLAIN_INTERVAL = Duration.ofSeconds(10);

    private static final String ERASE_LINE = "\r\033[K";
    /** A line that wrapped could not be erased, so it is clipped at the window's edge instead. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private final Output output;
    private final boolean live;
    private long lastPrinted = System.nanoTime();
    private boolean drawn;

    Display(Output output, boolean live) {
        this.output = output;
        this.live = live;
    }

    synchronized void progress(String line) {
        if (live) {
            output.out().print(ERASE_LINE + WRAP_OFF + line + WRAP_ON);
            output.out().flush();
            drawn = true;
        } else if (System.nanoTime() - lastPrinted >= PLAIN_INTERVAL.toNanos()) {
            lastPrinted = System.nanoTime();
            output.line(line);
        }
    }

    synchronized void line(String text) {
        clear();
        output.line(text);
    }

    synchronized void message(String text) {
        clear();
        output.warn(text);
    }

    synchronized void clear() {
        if (drawn) {
            output.out().print(ERASE_LINE);
            output.out().flush();
            drawn = false;
        }
    }
}
