package org.harrow.api.control;

import org.osgi.annotation.versioning.ConsumerType;

/** Register one as a service to hear of every job's events. They arrive in order, on a thread that no crawl waits for. */
@ConsumerType
@FunctionalInterface
public interface JobListener {
    void onEvent(JobEvent event);
}
