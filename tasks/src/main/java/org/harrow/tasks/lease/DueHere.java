package org.harrow.tasks.lease;

import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import java.util.List;
import java.util.function.IntSupplier;

/** Narrows db-scheduler's poll to the tasks that this container has, and to as many as it has room for. */
final class DueHere extends DefaultJdbcCustomization {
    private final Runner runner;
    private final IntSupplier maxRunning;

    DueHere(Runner runner, IntSupplier maxRunning) {
        super(false);
        this.runner = runner;
        this.maxRunning = maxRunning;
    }

    @Override
    public String createSelectDueQuery(String table, int limit, String condition, boolean byPriority) {
        int room = Math.min(limit, maxRunning.getAsInt() - runner.runningCount());
        List<String> keys = room > 0 ? runner.idle() : List.of();
        // The query takes no further parameters. The keys are URL-encoded, so they hold no quote.
        String here = " and task_instance in ('" + String.join("','", keys) + "') ";
        return super.createSelectDueQuery(table, Math.max(room, 1), condition + here, byPriority);
    }
}
