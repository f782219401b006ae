package org.harrow.console.pages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.JobState;
import org.harrow.console.data.Data;
import org.harrow.console.http.Exchange;

/** A job's status in a curator's words, with the actions that fit its state. */
final class JobHeading {
    private JobHeading() {}

    /** The status with more keys. */
    static Map<String, Object> of(Map<String, Object> status) {
        JobState state = JobState.valueOf(String.valueOf(status.get("state")));
        boolean profile = Boolean.TRUE.equals(status.get("profile"));
        boolean launched = Data.number(status, "launches") > 0;
        boolean resting = state.isAtRest();
        String ended = String.valueOf(status.get("ended"));
        double done = Data.number(status, "done");
        Map<String, Object> heading = new HashMap<>(status);
        heading.put("href", "/jobs/" + Exchange.encode(String.valueOf(status.get("name"))));
        heading.put("active", !resting);
        heading.put("label", profile ? "Profile" : label(state, ended, launched));
        heading.put(
                "tone",
                !resting
                        ? (state == JobState.RUNNING ? "live" : "warn")
                        : ended.equals("error") ? "bad" : ended.isEmpty() || ended.equals("stopped") ? "idle" : "good");
        heading.put("percent", (int) (100 * done / Math.max(1, done + Data.number(status, "queued"))));
        List<Map<String, Object>> actions = new ArrayList<>();
        if (resting && !profile) {
            if (!ended.equals("exhausted") || Data.number(status, "queued") > 0) {
                actions.add(action(launched ? "Continue" : "Start", "launch", "", ""));
            }
            if (launched) {
                actions.add(action(
                        "Crawl again",
                        "launch",
                        "new",
                        "Start a new launch from the seeds? Earlier captures are kept."));
            }
            actions.add(
                    state == JobState.UNBUILT
                            ? action("Build", "build", "", "")
                            : action("Tear down", "teardown", "", ""));
        } else if (state == JobState.STOPPING) {
            actions.add(action("Stop at once", "stop", "", "Cut the fetches in flight short?"));
        } else if (!resting) {
            boolean paused = state == JobState.PAUSED || state == JobState.PAUSING;
            actions.add(paused ? action("Resume", "resume", "", "") : action("Pause", "pause", "", ""));
            actions.add(action("Checkpoint", "checkpoint", "", ""));
            actions.add(action("Stop", "stop", "", "Stop this crawl? It can be continued later."));
        }
        heading.put("actions", actions);
        return heading;
    }

    private static String label(JobState state, String ended, boolean launched) {
        return switch (state) {
            case UNBUILT, FINISHED ->
                switch (ended) {
                    case "" -> launched ? "Interrupted" : "Not started";
                    case "exhausted" -> "Finished";
                    case "stopped" -> "Stopped";
                    case "error" -> "Failed";
                    default -> "Finished at its " + ended;
                };
            case NASCENT -> "Ready";
            case PREPARING -> "Starting";
            case RUNNING -> "Running";
            case EMPTY -> "Waiting for seeds";
            case PAUSING -> "Pausing";
            case PAUSED -> "Paused";
            case STOPPING -> "Stopping";
        };
    }

    private static Map<String, Object> action(String label, String command, String flag, String question) {
        return Data.of("label", label, "command", command, "flag", flag, "question", question);
    }
}
