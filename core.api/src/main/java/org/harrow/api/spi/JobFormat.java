package org.harrow.api.spi;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Reads the job file that a folder may have in place of a job.yaml. A service; any thread may call it. */
@ConsumerType
public interface JobFormat {
    String SUFFIX = ".cxml";

    /** The file's settings, and all that stands against them. */
    Translation translate(Path file) throws IOException;

    /**
     * The file that wins over the folder's job.yaml. It is known by name, so that the job.yaml never runs in its place
     * while the service is absent.
     */
    static Optional<Path> fileIn(Path folder) {
        File[] files = folder.toFile().listFiles((_, name) -> name.endsWith(SUFFIX) && !name.startsWith("."));
        return Arrays.stream(Objects.requireNonNullElse(files, new File[0]))
                .filter(File::isFile)
                .min(Comparator.comparing((File file) -> !file.getName().equals("crawler-beans" + SUFFIX))
                        .thenComparing(file -> file.getName().startsWith("profile-"))
                        .thenComparing(File::getName))
                .map(File::toPath);
    }

    /**
     * A job file in Harrow's terms. Problems and notes start with their place.
     *
     * @param values YAML values by dotted key
     * @param lines where each key comes from; a default has no line
     * @param problems what stops the build
     * @param notes what is left out or works differently, without harm
     * @param startsPaused whether a container pauses each new launch at its start
     */
    record Translation(
            Map<String, Object> values,
            Map<String, Integer> lines,
            List<String> problems,
            List<String> notes,
            boolean startsPaused) {}
}
