package org.harrow.engine.crawl;

import java.nio.file.Path;
import org.harrow.api.control.JobState;
import org.harrow.engine.chain.Offers;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.frontier.Purpose;
import org.harrow.engine.job.JobFolder;

/**
 * What a job hands to one run of its crawl.
 *
 * @param serving whether the container serves several jobs
 */
public record RunSetup(
        JobFolder folder,
        Offers offers,
        JobConfig config,
        Purpose purpose,
        boolean paused,
        boolean serving,
        Listener listener) {
    /** How a run reports to its job. Called from any thread, and must not block. */
    public interface Listener {
        void stateChanged(JobState state);

        void alerted(String message);

        void chainChanged(String change);

        void fileSealed(Path file);

        /** Something for job.log. */
        void logged(String message);
    }
}
