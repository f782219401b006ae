package org.harrow.engine.chain;

/** The services that a piece of work needs have left, or the crawl is ending. The work is dropped and done again later. */
public final class StragglerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StragglerException() {
        super("a required service has left, or the crawl is ending", null, false, false);
    }
}
