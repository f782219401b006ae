package org.harrow.api.control;

import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A job's configuration for someone who is not trusted with the machine, as a web user is not: secrets are masked, and
 * privileged settings stay as they are. A service; any thread may call it. Refusals are {@link RefusedException}s.
 */
@ProviderType
public interface JobEditor {
    /** The text of job.yaml, comments included, with literal secrets masked. */
    String text(Job job);

    /** All that stands against saving the text. A mask that is left in its place stands for the secret that it hides. */
    List<Problem> check(Job job, String text);

    /** Replaces job.yaml, unless the text has problems, which it returns. A built job reads it at its next build. */
    List<Problem> save(Job job, String text);

    /** Saves job.yaml with these values by dotted key in place of its own. The file's comments are lost. */
    List<Problem> set(Job job, Map<String, ?> values);

    /**
     * Words for each privileged value that is added, changed or removed, in sheets and rules too. A setting that no
     * service declares counts as privileged. No file is touched.
     *
     * @param before YAML values by dotted key, or text as typed after {@code --set KEY=}; likewise {@code after}
     */
    List<String> privilegedChanges(Map<String, ?> before, Map<String, ?> after);

    /**
     * Something wrong with a text.
     *
     * @param line from 1; 0 if it has no place
     */
    record Problem(int line, String message) {}
}
