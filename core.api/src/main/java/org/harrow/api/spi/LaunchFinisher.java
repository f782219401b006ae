package org.harrow.api.spi;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** Implemented beside {@code JobService} by services that derive something from the finished files, as an index. */
@ConsumerType
public interface LaunchFinisher {
    /**
     * Called on one thread, in chain order, each time that a crawl ends: after the last commit, with every file sealed,
     * before {@code stop}. The launch may be continued and end again, and a crash may cut this short, so replace files
     * atomically.
     *
     * @param complete false if the crawl was stopped or failed, when the operator is waiting and will continue it
     */
    void finishLaunch(boolean complete) throws IOException;
}
