package org.harrow.rules.traps;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.api.url.WebUrl;

/** Counts cuts, and alerts once for each host and kind of trap, also across restarts. Any thread may use it. */
final class TrapReports {
    /** A broad crawl meets traps all day. Past this many, crawl.log has them and the console is left in peace. */
    private static final int MAX_ALERTS = 50;

    private final JobContext job;
    private final Store reported;
    private final Set<String> alerted = ConcurrentHashMap.newKeySet();

    TrapReports(JobContext job) {
        this.job = job;
        reported = job.store("traps-reported-1");
    }

    void cut(Trap trap, WebUrl example, int links) {
        job.count("links cut as " + trap.description(), links);
        if (isFirstOf(example.authority() + " " + trap.description())) {
            job.alert("Links such as " + shortened(example) + " are not followed. They look like " + trap.reason());
        }
    }

    /** Holds no lock, since a write to the store may wait for a commit. */
    private boolean isFirstOf(String key) {
        if (alerted.size() >= MAX_ALERTS || reported.get(key).isPresent() || !alerted.add(key)) {
            return false;
        }
        reported.put(key, new byte[0]);

        return true;
    }

    private static String shortened(WebUrl url) {
        String text = url.toString();
        return text.length() > 200 ? text.substring(0, 200) + "..." : text;
    }
}
