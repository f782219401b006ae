package org.harrow.api.control;

import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiPredicate;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What a servlet needs to share the console's port. The service is present while the {@link WebServer} listens. By the
 * time that a request reaches any servlet or filter, its Host, Origin and size have been checked; each servlet
 * authenticates its own requests, through {@link #authenticate}. Any thread may call it.
 */
@ProviderType
public interface WebAccess {
    /**
     * Judges one attempt to sign in, and counts a failure against the client. Do not call it for a request that offers
     * no credentials.
     *
     * @param client the request's remote address
     * @param proof is given the user name and the password, and says whether the request shows that it knows them
     */
    Admission authenticate(String client, BiPredicate<String, String> proof);

    /**
     * The place in a job's folder that a web user names; it need not exist. What lies outside the folder (through a
     * link too), is hidden, or belongs to the crawl's state is refused with a {@link RefusedException}. Files at the
     * top of the folder may hold secrets: see {@link JobEditor}.
     */
    Path resolve(Job job, String relativePath);

    /**
     * The answer to an attempt.
     *
     * @param retryAfter not zero if the client has failed so often that this attempt was not looked at
     */
    record Admission(boolean granted, Duration retryAfter) {}
}
