package org.harrow.api.plugin;

/** A processor's answer: where the visit goes next. Immutable. */
public sealed interface Verdict {
    /** On to the next processor. */
    Verdict PROCEED = new Proceed();
    /** Ends this chain. The disposition chain still follows the fetch chain. */
    Verdict FINISH = new Finish();

    /** See {@link #PROCEED}. */
    record Proceed() implements Verdict {}

    /** See {@link #FINISH}. */
    record Finish() implements Verdict {}

    /** Skips forward to the named processor of this chain; if there is none, the step has failed. */
    record Jump(String processor) implements Verdict {}
}
