package org.harrow.commands;

import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;

/** The jobs that a caller may know of. For a web user, those that a link or the shell brought in do not exist. */
record Reach(Jobs jobs, Arguments caller) {
    List<Job> list() {
        return jobs.list().stream().filter(this::covers).toList();
    }

    Job find(String name) {
        return Optional.of(jobs.find(name))
                .filter(this::covers)
                .orElseThrow(() -> new RefusedException("there is no job '" + name + "'"));
    }

    private boolean covers(Job job) {
        return !caller.fromWeb()
                || jobs.directory().equals(Optional.ofNullable(job.directory().getParent()));
    }
}
