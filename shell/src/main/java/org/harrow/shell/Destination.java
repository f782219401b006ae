package org.harrow.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.JobFormat;
import org.harrow.shell.attach.Endpoint;

/**
 * The job or the container that {@code --out} or {@code --jobs} names. With neither, it is the job in the working
 * directory, or else the default jobs folder.
 */
record Destination(Path folder, boolean isJob) {
    static Destination of(Arguments arguments) {
        if (arguments.flag("out") && arguments.flag("jobs")) {
            throw new RefusedException("give --out or --jobs, not both");
        } else if (arguments.flag("out")) {
            return new Destination(arguments.path("out").normalize(), true);
        } else if (arguments.flag("jobs")) {
            return new Destination(arguments.path("jobs").normalize(), false);
        }
        Path here = arguments.workingDirectory();
        return Files.exists(here.resolve("job.yaml")) || JobFormat.fileIn(here).isPresent()
                ? new Destination(here, true)
                : new Destination(here.resolve(ServeCommand.DEFAULT_JOBS), false);
    }

    Optional<Path> job() {
        return isJob ? Optional.of(folder) : Optional.empty();
    }

    /** The process that answers for it, if one does. */
    Optional<Endpoint> endpoint() throws IOException {
        List<Path> folders = new ArrayList<>(List.of(folder));
        if (isJob && Files.isDirectory(folder)) {
            // A serve listens in the folder above its jobs, any of which may be a link.
            folders.add(folder.resolve("..").normalize());
            folders.add(folder.resolve("..").toRealPath());
        }
        for (Path candidate : folders) {
            Endpoint endpoint = new Endpoint(candidate, job());
            if (endpoint.answers()) {
                return Optional.of(endpoint);
            }
        }
        return Optional.empty();
    }

    RefusedException nothingRuns() {
        return new RefusedException(
                isJob
                        ? "no process is running the job in " + folder + "; 'harrow crawl --out DIR' runs it"
                        : "no 'harrow serve' is running on " + folder
                                + "; name another with --jobs DIR, or a job with --out DIR");
    }
}
