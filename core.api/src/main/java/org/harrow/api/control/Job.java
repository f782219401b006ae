package org.harrow.api.control;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.harrow.api.plugin.Decision;
import org.harrow.api.task.Schedule;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A job folder and its lifecycle. Any thread may call it. An action that does not fit the state throws
 * {@link RefusedException} with the reason.
 */
@ProviderType
public interface Job {
    String name();

    Path directory();

    JobStatus status();

    /**
     * Takes the folder for this process and validates the configuration; a refusal lists all problems.
     *
     * @param overrides YAML values by dotted key. They stay with the launch, until job.yaml changes the same key.
     */
    void build(Map<String, Object> overrides);

    /** Builds if need be and starts crawling. Returns when the job is running or paused; seeds load meanwhile. */
    void launch(Launch launch);

    /** Hands out no more URIs. The state is PAUSING until the fetches in flight have ended. */
    void pause();

    void resume();

    /** Saves the state under a name that {@link Launch#checkpoint} takes, and returns the name. */
    String checkpoint();

    /** The names of the saved checkpoints, newest first. */
    List<String> checkpoints();

    /** Deletes one of {@link #checkpoints}. It returns false, and leaves it, if Heritrix made it. */
    boolean deleteCheckpoint(String name);

    /** The schedule that job.yaml has now, whatever was built. A profile has none. */
    Optional<Schedule> schedule();

    /** Begins to end the crawl once the fetches in flight are stored. A second call cuts them short. */
    void stop();

    /** As {@link #stop}, except that the other workers of a shared crawl go on. */
    default void leave() {
        stop();
    }

    /** Ends the crawl if need be, waits for that, and lets go of the folder. */
    void teardown();

    /** Copies the configuration into a new folder beside this one. A profile is a job that is never launched. */
    Job copy(String newName, boolean asProfile);

    /** Deletes the folder of a job that is not built. */
    void delete();

    /** Completes when the crawl launched last has ended and its files are final. */
    CompletableFuture<JobStatus> ended();

    /** The running or paused crawl. */
    Crawl crawl();

    /** Each rule's answer for a URL as a link from a seed, without queueing it. Works on a finished job too. */
    List<RuleAnswer> judge(WebUrl url);

    /** In words, where a URL stands that has no log line: still queued, or taken for one that was seen. */
    Optional<String> locate(WebUrl url);

    /**
     * Says that {@link #judge} or {@link #locate} may soon be called. A job that is not running opens its state for them
     * and keeps it open for a while; this starts that in the background.
     */
    void expectQuestions();

    /** Opens a log of the latest launch, whether that is running or not. */
    UrlLog openLog(UrlLog.Kind kind) throws IOException;

    /** The effective settings that differ from their defaults, secrets masked: YAML values by dotted key. */
    Map<String, Object> settings();

    /**
     * One rule's word on a URL.
     *
     * @param explanation may be empty
     */
    record RuleAnswer(String rule, Decision decision, String explanation) {}
}
