package org.harrow.api.control;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.osgi.annotation.versioning.ProviderType;

/** The HTTP whiteboard with the console on it. A service under {@code harrow serve} only, which opens it once. */
@ProviderType
public interface WebServer {
    /** Starts to listen, or throws {@link RefusedException}. Returns lines that tell the operator how to get in. */
    List<String> open(Options options) throws IOException;

    /**
     * Where and how to listen. Immutable.
     *
     * @param port 0 for any free one; if none is given, the default one or else any
     * @param auth {@code USER:PASSWORD}; if none is given, a generated password
     * @param hostNames further names under which clients know this machine
     */
    record Options(
            Path jobsDirectory,
            Optional<String> bind,
            OptionalInt port,
            Optional<String> auth,
            boolean tls,
            Optional<Path> certificate,
            Optional<Path> key,
            List<String> hostNames) {}
}
