package org.harrow.tasks;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.harrow.api.settings.Settings;
import org.harrow.tasks.database.Address;
import org.harrow.tasks.database.Database;
import org.harrow.tasks.database.Schema;
import org.harrow.tasks.lease.Assignment;
import org.harrow.tasks.lease.Holder;
import org.harrow.tasks.lease.LeasedScheduler;
import org.harrow.tasks.lease.RivalRun;
import org.harrow.tasks.report.Causes;
import org.harrow.tasks.report.LastRun;
import org.harrow.tasks.report.Trouble;
import org.harrow.tasks.webhook.Webhook;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler on whichever database the settings name, opened again whenever they change or it could not be. One thread
 * at a time calls {@link #keepUp}; any may call the rest.
 */
final class DatabaseLink implements AutoCloseable {
    private record Open(Address address, Duration lease, HikariDataSource pool, LeasedScheduler scheduler) {}

    private final Home home;
    private final Webhook webhook;
    private final Trouble trouble;
    private final AtomicReference<@Nullable Open> open = new AtomicReference<>();
    private volatile int maxRunning;
    private volatile boolean closed;

    DatabaseLink(Home home, Webhook webhook) {
        this.home = home;
        this.webhook = webhook;
        trouble = new Trouble(home.operator(), "the database can be used again");
    }

    /**
     * Connects if need be, and makes these the tasks that run here. A failure becomes the {@link #problem}.
     *
     * @return the tasks that other containers run, or ran last
     */
    List<RivalRun> keepUp(Settings settings, Collection<Assignment> enabled) {
        List<RivalRun> rivals = List.of();
        maxRunning = settings.get(TaskSettings.MAX_RUNNING);
        String which = "";
        try {
            Address address = Address.of(settings, home.jobsDirectory(), home.folder());
            which = " " + address;
            LeasedScheduler scheduler = connected(address, settings.get(TaskSettings.LEASE)).scheduler;
            scheduler.offer(enabled);
            rivals = address.isEmbedded() ? List.of() : scheduler.rivalRuns();
            trouble.clear();
        } catch (IOException | SQLException | RuntimeException e) {
            scheduler().ifPresent(LeasedScheduler::holdTakeovers);
            if (!closed) {
                failed("no task starts until the database" + which + " can be used: " + Causes.of(e));
            }
        }
        if (closed) {
            // Connecting took longer than the container was willing to wait.
            disconnect();
        }
        return rivals;
    }

    Optional<String> problem() {
        return trouble.current();
    }

    Optional<LeasedScheduler> scheduler() {
        return Optional.ofNullable(open.get()).map(Open::scheduler);
    }

    @Override
    public void close() {
        closed = true;
        disconnect();
    }

    private Open connected(Address address, Duration lease) throws IOException, SQLException {
        Open before = open.get();
        if (before != null && before.address.equals(address) && before.lease.equals(lease)) {
            if (problem().isPresent()) {
                // What comes back after an outage may be an empty database.
                Schema.ensure(before.pool, address);
            }
            return before;
        }
        disconnect();
        Files.createDirectories(home.folder());
        HikariDataSource pool = Database.open(address, home.drivers());
        Holder holder = address.isEmbedded() ? home.holder().alone() : home.holder();
        Open fresh = new Open(
                address, lease, pool, new LeasedScheduler(pool, holder, lease, () -> maxRunning, this::taskFailed));
        if (problem().isPresent()) {
            fresh.scheduler.holdTakeovers();
        }
        open.set(fresh);
        return fresh;
    }

    private void failed(String words) {
        if (problem().isEmpty()) {
            webhook.databaseFailed(words);
        }
        trouble.report(words);
    }

    private void taskFailed(String task, LastRun run) {
        home.operator().accept(task + " " + run.result());
        webhook.taskFailed(task, run);
    }

    private void disconnect() {
        Open leaving = open.getAndSet(null);
        if (leaving != null) {
            leaving.scheduler.close();
            leaving.pool.close();
        }
    }
}
