package org.harrow.browser.chromium;

/** Why work in the browser cannot go on. */
public final class RenderingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kinds of cause. */
    public enum Kind {
        /** The engine has taken the page back. */
        STOPPED,
        TIMEOUT,
        MEMORY,
        CRASH,
        /** The browser would not start or refused a command, or a script threw. */
        ERROR
    }

    private final Kind kind;

    public RenderingException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
