package org.harrow.api.plugin;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** One step of the candidate, fetch or disposition chain. Many threads call it at once, each with its own visit. */
@ConsumerType
public interface Processor extends JobService {
    /** Whether this visit is any of the processor's business. If not, it is passed over and not counted. */
    default boolean handles(Visit visit) {
        return true;
    }

    /**
     * Does the step. If it throws or hangs, what it did to the visit is dropped and the URI is annotated. If a required
     * processor of {@link Stage#WRITE} fails, the URI is not done.
     */
    Verdict process(Visit visit) throws IOException;
}
