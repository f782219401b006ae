package org.harrow.api.plugin;

/** The places where a service can run, in order. */
public enum Stage {
    /** For seed modules and canonicalizers, which are in no chain. */
    NONE(Chain.NONE),

    /** Rules that bring URIs into the scope. */
    ADMIT(Chain.RULES),
    /** Rules that take URIs out of it. */
    RESTRICT(Chain.RULES),
    /** Rules with the last word: prerequisites and schemes. */
    OVERRULE(Chain.RULES),

    /** Decides whether a discovered URI is wanted. */
    SCOPE(Chain.CANDIDATE),
    /** Revises a wanted URI before it is queued. */
    PREPARE(Chain.CANDIDATE),

    /** What must hold before a fetch: DNS, robots.txt, a login. */
    PRECONDITION(Chain.FETCH),
    FETCH(Chain.FETCH),
    /**
     * Long work on a response, as in a browser. It holds up only its own host. A pause, the crawl's end or the service's
     * departure cancels the visit, whose URI then goes back to its queue.
     */
    RENDER(Chain.FETCH),
    /** Finds links in a response. An attempt that will be tried again does not get this far. */
    EXTRACT(Chain.FETCH),

    /** Looks at the outcome before it is written: deduplication, traps, what a prerequisite said. */
    REVIEW(Chain.DISPOSITION),
    WRITE(Chain.DISPOSITION),
    /** Sends the outlinks through the candidate chain. */
    CANDIDATES(Chain.DISPOSITION),
    /** Anything that follows. */
    FINISH(Chain.DISPOSITION);

    /** A run of stages that {@link Verdict#FINISH} ends. */
    public enum Chain {
        NONE,
        RULES,
        CANDIDATE,
        FETCH,
        /** Runs once for every URI that is done, also when it failed or was skipped. */
        DISPOSITION
    }

    private final Chain chain;

    Stage(Chain chain) {
        this.chain = chain;
    }

    public Chain chain() {
        return chain;
    }
}
