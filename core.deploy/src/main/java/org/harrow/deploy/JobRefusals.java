package org.harrow.deploy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.osgi.framework.Bundle;

/** Asks the running jobs whether they took a bundle's services: only they know their own order and settings. */
record JobRefusals(Jobs jobs) {
    /** How a reason starts when the fault is the service's, and not the operator's choice. */
    private static final String REFUSED = "refused: ";

    Optional<String> of(Bundle bundle) {
        List<String> names = ComponentCheck.servicesOf(bundle).stream()
                .map(service -> String.valueOf(service.getProperty(ComponentCheck.NAME_PROPERTY)))
                .toList();
        for (Job job : jobs.list()) {
            Map<String, String> inactive = inactiveServices(job);
            for (String name : names) {
                String reason = inactive.getOrDefault(name, "");
                if (reason.startsWith(REFUSED)) {
                    return Optional.of("the job '" + job.name() + "' cannot take " + name + ": "
                            + reason.substring(REFUSED.length()));
                }
            }
        }
        return Optional.empty();
    }

    private static Map<String, String> inactiveServices(Job job) {
        try {
            return job.crawl().inactiveServices();
        } catch (RefusedException _) {
            return Map.of(); // The job is not running.
        }
    }
}
