package org.harrow.console.access;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** A browser that has signed in. Any thread may use it. */
public final class Session {
    private final String csrfToken = Tokens.next();
    private final AtomicReference<Map<String, Object>> notice = new AtomicReference<>(Map.of());

    /** Every form carries it; another site cannot read it. */
    public String csrfToken() {
        return csrfToken;
    }

    /** Keeps the outcome of a form for the page that the browser is sent on to. */
    public void leaveNotice(Map<String, Object> outcome) {
        notice.set(outcome);
    }

    public Map<String, Object> takeNotice() {
        return requireNonNull(notice.getAndSet(Map.of()));
    }
}
