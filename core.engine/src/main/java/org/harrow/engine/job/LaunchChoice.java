package org.harrow.engine.job;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Launch;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.config.JobConfig;

/** What a request to launch comes to, given the job's folder: which state to start from, under which configuration. */
record LaunchChoice(Launch.Mode mode, String checkpoint, JobConfig config) {
    static LaunchChoice of(JobBuild built, Launch launch) throws IOException {
        JobFolder folder = built.folder();
        if (launch.mode() == Launch.Mode.CHECKPOINT) {
            return new LaunchChoice(
                    launch.mode(), folder.checkpoints().find(launch.checkpoint()), built.checkedContinued());
        } else if (launch.mode() == Launch.Mode.PATCH
                || (launch.mode() == Launch.Mode.CONTINUE && folder.hasUnfinishedPatch())) {
            if (!folder.state().exists()) {
                throw new RefusedException(folder.name() + " has no launch to patch");
            }
            return new LaunchChoice(
                    Launch.Mode.PATCH, "", built.checkedContinued().with(Map.of("warc.label", "patch")));
        } else if (launch.mode() != Launch.Mode.NEW && folder.state().exists()) {
            folder.state().checkFormat();
            JobConfig continued = built.checkedContinued();
            Optional<String> nothingLeft = built.nothingLeft(continued);
            if (nothingLeft.isEmpty()) {
                return new LaunchChoice(Launch.Mode.CONTINUE, "", continued);
            } else if (launch.mode() == Launch.Mode.CONTINUE) {
                throw new RefusedException("nothing is left to continue in " + folder.path() + ": " + nothingLeft.get()
                        + " start a fresh launch with --new");
            }
        }
        return new LaunchChoice(Launch.Mode.NEW, "", built.config());
    }

    boolean isPatch() {
        return mode == Launch.Mode.PATCH;
    }

    Launches.Opened open(Launches launches) throws IOException {
        return switch (mode) {
            case NEW -> launches.startNew();
            case CHECKPOINT -> launches.restore(checkpoint);
            case CONTINUE, CONTINUE_OR_NEW, PATCH -> launches.resume();
        };
    }
}
