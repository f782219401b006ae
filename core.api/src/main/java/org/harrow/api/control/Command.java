package org.harrow.api.control;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Something that an operator can ask for, written once and registered as a service. The command line, the shell and the
 * console parse its arguments and render its result. Several threads may run it at once.
 */
@ConsumerType
public interface Command {
    Usage usage();

    /** Does the work, or throws {@link RefusedException}. It prints nothing. */
    Result run(Arguments arguments) throws IOException;
}
