package org.harrow.tasks.lease;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.kagkarlsson.scheduler.SchedulerName;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.UUID;

/**
 * This container, as others that share the database know it. Immutable.
 *
 * @param name on its leases
 * @param container the same after a restart; it sets apart the records of tasks that run in every container
 */
public record Holder(String name, String container) {
    /** db-scheduler keeps 50 characters of a name. */
    private static final int LONGEST_HOST = 40;

    public static Holder of(Path jobsDirectory) {
        String host = new SchedulerName.Hostname().getName();
        return new Holder(
                host.substring(0, Math.min(host.length(), LONGEST_HOST)) + ":"
                        + ProcessHandle.current().pid(),
                UUID.nameUUIDFromBytes((host + ":" + jobsDirectory).getBytes(UTF_8))
                        .toString());
    }

    /** For a database that nobody shares, whose records should survive a new host name or folder. */
    public Holder alone() {
        return new Holder(name, "only");
    }

    /** The key of a task's record. It holds nothing that SQL would have to escape. */
    String keyOf(Assignment assignment) {
        return URLEncoder.encode(assignment.name(), UTF_8) + (assignment.local() ? "@" + container : "");
    }

    boolean isAnothersOwn(String key) {
        return key.contains("@") && !key.endsWith("@" + container);
    }
}
