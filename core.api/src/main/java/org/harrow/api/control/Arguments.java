package org.harrow.api.control;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a face parsed for a {@link Command}. Immutable.
 *
 * @param values by parameter name; a flag that was given has one value
 * @param workingDirectory the caller's, against which paths are resolved
 * @param fromWeb whether the caller is a web user, for a command whose {@link Usage} cannot say all that is unsafe
 */
public record Arguments(
        Optional<Job> target, Map<String, List<String>> values, Path workingDirectory, boolean fromWeb) {
    public Arguments(Optional<Job> target, Map<String, List<String>> values, Path workingDirectory) {
        this(target, values, workingDirectory, false);
    }

    /** The job of a command that is {@link Usage#onJob() on a job}. */
    public Job job() {
        return target.orElseThrow();
    }

    public List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    /** The last value given. */
    public Optional<String> optional(String name) {
        return all(name).isEmpty() ? Optional.empty() : Optional.of(all(name).getLast());
    }

    public String required(String name) {
        return optional(name).orElseThrow(() -> new RefusedException(name + " is missing"));
    }

    public boolean flag(String name) {
        return !all(name).isEmpty();
    }

    /** The values of an option that is written {@code --name KEY=VALUE}, in the order given. */
    public Map<String, String> assignments(String name) {
        Map<String, String> assignments = new LinkedHashMap<>();
        for (String assignment : all(name)) {
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new RefusedException("--" + name + " takes KEY=VALUE, with no space around the =");
            }
            assignments.put(assignment.substring(0, equals).strip(), assignment.substring(equals + 1));
        }
        return assignments;
    }

    public Path path(String name) {
        return workingDirectory.resolve(required(name));
    }
}
