package org.harrow.bench.web;

/** When one host was asked and when it answered, by {@link System#nanoTime}. Any thread may call. */
public final class Pace {
    private long requests;
    private long firstRequest;
    private long lastRequest;
    private long lastAnswer;
    private int unanswered;
    private long shortestGap = Long.MAX_VALUE;

    synchronized void requested() {
        lastRequest = System.nanoTime();
        if (requests++ == 0) {
            firstRequest = lastRequest;
        } else {
            shortestGap = Math.min(shortestGap, unanswered > 0 ? 0 : lastRequest - lastAnswer);
        }
        unanswered++;
    }

    /** Called before the answer is written, so that a delay of the server's own never looks like a short gap. */
    synchronized void answering() {
        lastAnswer = System.nanoTime();
        unanswered--;
    }

    public synchronized long requests() {
        return requests;
    }

    public synchronized long firstRequest() {
        return firstRequest;
    }

    public synchronized long lastRequest() {
        return lastRequest;
    }

    /** From an answer to the next request; 0 if two requests overlapped. */
    public synchronized long shortestGap() {
        return shortestGap;
    }
}
