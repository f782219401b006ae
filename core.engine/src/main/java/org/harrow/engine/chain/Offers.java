package org.harrow.engine.chain;

import java.util.List;
import java.util.Optional;
import org.harrow.api.spi.JobFormat;

/** Where jobs find their services. Any thread may call it. */
public interface Offers {
    /** Looks for services that have arrived, and returns all. Call it without holding a lock. */
    List<Offer> discover();

    /** The services known now. */
    List<Offer> current();

    /** Calls the follower on an engine thread after each change, and waits for it. Returns what ends that. */
    Runnable follow(Runnable follower);

    /** Looked up at each call, so that it is not started before a job needs it. */
    default Optional<JobFormat> format() {
        return Optional.empty();
    }
}
