package org.harrow.seeds.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Settings;

/**
 * Moves rows to one job's frontier, through outages. The thread that announces and the one that polls take turns.
 * Neither is ever interrupted, since both write to the frontier's files.
 */
final class SeedFeed {
    private static final int ROWS_PER_BOOKMARK = 10_000;
    private static final long FIRST_RETRY_MILLIS = 1_000;
    private static final long LONGEST_RETRY_MILLIS = 30_000;
    private static final long GLANCE_MILLIS = 200;

    private final Drivers drivers;
    private final JobContext job;
    private final ReentrantLock turn = new ReentrantLock();
    private final CountDownLatch closed = new CountDownLatch(1);

    /** The trouble that the operator was last told of, or "". Guarded by {@link #turn}. */
    private String trouble = "";

    SeedFeed(Drivers drivers, JobContext job) {
        this.drivers = drivers;
        this.job = job;
    }

    /** Reads all rows, however many attempts that takes. Only a fault that waiting cannot mend ends it early. */
    void load(SeedSink sink) throws IOException {
        turn.lock();
        try {
            for (long delay = FIRST_RETRY_MILLIS; !attempt(sink); delay = Math.min(2 * delay, LONGEST_RETRY_MILLIS)) {
                for (long waited = 0; waited < delay; waited += GLANCE_MILLIS) {
                    pause(GLANCE_MILLIS);
                    // Throws once the job has ended, which must not have to wait for the database.
                    sink.afterwards(() -> {});
                }
            }
        } finally {
            turn.unlock();
        }
    }

    /** Polls until {@link #close}. The interval is read anew all the time, so it can change while the job runs. */
    void poll() {
        try {
            for (long waited = 0; ; waited += GLANCE_MILLIS) {
                Duration interval = job.settings().get(JdbcSettings.POLL);
                if (interval.isPositive() && waited >= interval.toMillis()) {
                    pollOnce();
                    waited = 0;
                }
                pause(GLANCE_MILLIS);
            }
        } catch (CancellationException _) {
            // The job has ended.
        }
    }

    void close() {
        closed.countDown();
    }

    private void pollOnce() {
        if (!turn.tryLock()) {
            return;
        }
        try {
            attempt(job.seeds());
        } catch (IOException e) {
            report(e.getMessage() + "; trying again at each poll");
        } finally {
            turn.unlock();
        }
    }

    /** Answers false after an outage. */
    private boolean attempt(SeedSink sink) throws IOException {
        Settings settings = job.settings();
        Database database = database(settings);
        Query query = Query.of(settings);
        Bookmark bookmark = new Bookmark(job.store("jdbc-seeds-1"), sink, database + " " + query);
        boolean connected = false;
        try (Connection connection = database.connect()) {
            connected = true;
            query.run(connection, bookmark.position(), 0, rows -> transfer(rows, sink, bookmark));
        } catch (CancellationException e) {
            throw e;
        } catch (SQLException | RuntimeException e) {
            if (connected && !(e instanceof SQLException fault && database.isOutage(fault))) {
                throw failure(database, e);
            }
            report(Rows.SOURCE + ": " + database + " is out of reach, and is tried again: " + database.explain(e));
            return false;
        }
        if (!trouble.isEmpty()) {
            trouble = "";
            job.alert(Rows.SOURCE + ": " + database + " has been read again");
        }
        return true;
    }

    private void transfer(Rows rows, SeedSink sink, Bookmark bookmark) throws SQLException {
        Optional<Position> reached = Optional.empty();
        long count = 0;
        while (rows.next()) {
            if (closed.getCount() == 0) {
                throw new CancellationException();
            }
            Optional<Position> position = rows.position();
            try {
                Seed seed = rows.seed();
                if (seed.force()) {
                    bookmark.once(
                            "force " + seed.url() + " "
                                    + position.map(Position::written).orElse(""),
                            () -> sink.add(seed));
                } else {
                    sink.add(seed);
                }
            } catch (IllegalArgumentException e) {
                String place = rows.place();
                String problem = String.valueOf(e.getMessage());
                bookmark.once("reject " + place + " " + problem, () -> sink.reject(place, problem));
            }
            reached = position.isPresent() ? position : reached;
            if (++count % ROWS_PER_BOOKMARK == 0) {
                reached.ifPresent(bookmark::moveTo);
            }
        }
        reached.ifPresent(bookmark::moveTo);
        if (count == 0 && job.settings().get(JdbcSettings.POLL).isZero()) {
            bookmark.once("no rows", () -> sink.reject(Rows.SOURCE, "the query gives no rows"));
        }
    }

    private Database database(Settings settings) throws IOException {
        try {
            return new Database(drivers, settings, job.jobDirectory());
        } catch (IllegalArgumentException e) {
            throw new IOException(JdbcSettings.PASSWORD + ": " + e.getMessage(), e);
        }
    }

    /** Without its cause, whose message may hold a password. */
    private static IOException failure(Database database, Exception e) {
        return new IOException(JdbcSettings.QUERY + ": " + database.explain(e));
    }

    private void report(String message) {
        if (!message.equals(trouble)) {
            trouble = message;
            job.alert(message);
        }
    }

    private void pause(long millis) {
        try {
            if (closed.await(millis, MILLISECONDS)) {
                throw new CancellationException();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
