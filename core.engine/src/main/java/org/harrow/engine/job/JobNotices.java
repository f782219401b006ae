package org.harrow.engine.job;

import java.nio.file.Path;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEvent;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Printable;
import org.harrow.engine.crawl.RunSetup;

/** Passes what happens to a job on to its job.log and to the container's listeners. Any thread may call it. */
record JobNotices(Job job, JobFolder folder, JobLog log, JobManager manager) implements RunSetup.Listener {
    @Override
    public void stateChanged(JobState state) {
        log.info(state
                + folder.latestLaunch()
                        .map(launch -> " " + launch.getFileName())
                        .orElse(""));
        manager.publish(new JobEvent.StateChanged(job, state));
    }

    @Override
    public void alerted(String message) {
        log.write("WARNING", message);
        manager.publish(new JobEvent.Alert(job, Printable.line(message)));
    }

    @Override
    public void chainChanged(String change) {
        log.info(change);
        manager.publish(new JobEvent.ChainChanged(job, Printable.line(change)));
    }

    @Override
    public void fileSealed(Path file) {
        if (file.toString().contains(".warc")) {
            manager.publish(new JobEvent.WarcClosed(job, file));
        }
    }

    @Override
    public void logged(String message) {
        log.info(message);
    }
}
