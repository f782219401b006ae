package org.harrow.engine.state;

import com.sleepycat.je.Database;
import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.DatabaseException;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import com.sleepycat.je.Transaction;
import com.sleepycat.je.util.DbBackup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.harrow.api.plugin.Store;

/**
 * Everything that a launch must not lose, and the grouped commit that keeps it consistent.
 *
 * <p>All threads write into one open JE transaction, inside {@link #atomically}. A commit syncs the journal's files, waits
 * until no thread is inside, records each file's {@link Extent} and commits the transaction. So the state never names a
 * byte that is not on disk, and an atomic section is committed whole or not at all.
 *
 * <p>For engine threads only. Enter {@link #atomically} before taking any other lock, and do not wait inside it.
 */
public final class CrawlState implements AutoCloseable {
    /** JE keeps a lock in memory for each record that the open transaction wrote. */
    private static final int MAX_WRITES_PER_COMMIT = 100_000;

    private static final long SHORT_LOG_FILE = 1 << 20;

    private final StateFolder folder;
    private final Environment environment;
    private final Map<String, Database> databases = new HashMap<>();
    private final ReentrantReadWriteLock gate = new ReentrantReadWriteLock();
    private final ReentrantLock committing = new ReentrantLock();
    private final List<Runnable> flushers = new CopyOnWriteArrayList<>();
    private final LongAdder writes = new LongAdder();
    private final Table meta;
    private final Table stores;
    private final Journal journal;
    private Transaction transaction;
    private volatile long commits;
    private volatile boolean broken;

    /** Opens or creates the state of the job in {@code jobDirectory}; {@code sealed} hears of each finished file. */
    public CrawlState(StateFolder folder, Path jobDirectory, Consumer<Path> sealed) throws IOException {
        this(folder, jobDirectory, sealed, StateFolder.configuration());
    }

    /** For questions only, which should not wait while JE tidies its log. */
    public static CrawlState atRest(StateFolder folder, Path jobDirectory) throws IOException {
        EnvironmentConfig config =
                StateFolder.configuration().setConfigParam(EnvironmentConfig.ENV_RUN_CLEANER, "false");
        return new CrawlState(folder, jobDirectory, _ -> {}, config);
    }

    private CrawlState(StateFolder folder, Path jobDirectory, Consumer<Path> sealed, EnvironmentConfig config)
            throws IOException {
        folder.prepare();
        this.folder = folder;
        config.setAllowCreate(true).setSharedCache(true);
        this.environment = new Environment(folder.path().toFile(), config);
        this.transaction = environment.beginTransaction(null, null);
        try {
            if (folder.logFiles().size() == 1) {
                // Opened read-only, JE 18.3 takes a torn end of file 0 for damage, but cuts that of any later file.
                beginLogFile();
            }
            this.meta = table(StateFolder.META_TABLE);
            this.stores = table("stores");
            this.journal = new Journal(table("files"), jobDirectory, sealed);
            byte[] stored = meta.get(StateFolder.COMMIT_KEY);
            this.commits = stored == null ? 0 : Keys.lastNumber(stored);
        } catch (IOException | RuntimeException e) {
            // Else the environment would keep its lock on the folder, and the job could not be opened again.
            closeEnvironment();
            throw e;
        }
    }

    public synchronized Table table(String name) {
        DatabaseConfig config =
                new DatabaseConfig().setAllowCreate(true).setTransactional(true).setKeyPrefixing(true);
        return new Table(databases.computeIfAbsent(name, _ -> environment.openDatabase(null, name, config)), this);
    }

    public Store store(String name) {
        return new TableStore(this, stores, name);
    }

    public StateFolder folder() {
        return folder;
    }

    public Journal journal() {
        return journal;
    }

    /** A single record, by name. */
    public Optional<Unpacker> recall(String name) {
        return Optional.ofNullable(meta.get(Keys.of(name))).map(Unpacker::new);
    }

    public void remember(String name, Packer value) {
        atomically(() -> meta.put(Keys.of(name), value.toBytes()));
    }

    /** Registers what writes a cache back. It runs before each commit, while no other thread is in an atomic section. */
    public void beforeCommit(Runnable flusher) {
        flushers.add(flusher);
    }

    /** Runs a section that no commit splits. Sections may nest, and run side by side. */
    public <T> T atomically(Supplier<T> section) {
        gate.readLock().lock();
        try {
            return section.get();
        } catch (RuntimeException | Error e) {
            // Half a section must never be committed.
            broken = true;
            throw e;
        } finally {
            gate.readLock().unlock();
        }
    }

    public void atomically(Runnable section) {
        var _ = atomically(() -> {
            section.run();
            return true;
        });
    }

    /** Runs a section while no other is running. */
    public void exclusively(Runnable section) {
        closeGate(() -> {});
        try {
            section.run();
        } finally {
            gate.writeLock().unlock();
        }
    }

    /** Makes everything so far durable. After a failure nothing more is committed: close, and open again. */
    public void commit() {
        committing.lock();
        try {
            closeGate(journal::syncAhead);
            try {
                if (broken) {
                    throw new IllegalStateException("the crawl state is not committed after a failure");
                }
                flushers.forEach(Runnable::run);
                journal.record();
                if (writes.sum() == 0) {
                    return;
                }
                long number = commits + 1;
                meta.put(StateFolder.COMMIT_KEY, Keys.of(number));
                transaction.commitNoSync();
                commits = number;
                transaction = environment.beginTransaction(null, null);
                writes.reset();
            } finally {
                gate.writeLock().unlock();
            }
            environment.flushLog(true);
            folder.syncNames();
            folder.witness(commits);
            journal.renameSealed();
        } catch (IOException e) {
            broken = true;
            throw new UncheckedIOException(e);
        } catch (RuntimeException | Error e) {
            broken = true;
            throw e;
        } finally {
            committing.unlock();
        }
    }

    /** For bulk work, between its atomic sections. */
    public void commitIfLarge() {
        if (writes.sum() > MAX_WRITES_PER_COMMIT) {
            commit();
        }
    }

    /** Commits, and links the log files into a new state folder. JE never changes a log file that it has left. */
    public void saveTo(StateFolder copy) throws IOException {
        commit();
        long included = commits;
        copy.writeFormat();
        DbBackup backup = new DbBackup(environment);
        backup.startBackup();
        try {
            for (String name : backup.getLogFilesInBackupSet()) {
                Checkpoints.linkOrCopy(folder.path().resolve(name), copy.path().resolve(name));
            }
        } finally {
            backup.endBackup();
        }
        copy.witness(included);
    }

    /** Drops whatever is not committed. */
    @Override
    public synchronized void close() {
        broken = true;
        journal.close();
        closeEnvironment();
    }

    /** JE reads the whole of its last log file, twice, whenever it is opened. */
    private void leaveLongLogFile() {
        try {
            List<Path> files = folder.logFiles();
            if (!files.isEmpty() && Files.size(files.getLast()) > SHORT_LOG_FILE) {
                beginLogFile();
                folder.syncNames();
            }
        } catch (IOException _) {
            // The next opening only takes longer.
        }
    }

    /** A backup is the public way to make JE begin its next log file. */
    private void beginLogFile() {
        DbBackup backup = new DbBackup(environment);
        backup.startBackup();
        backup.endBackup();
    }

    private synchronized void closeEnvironment() {
        List<Runnable> steps = new ArrayList<>();
        steps.add(() -> exclusively(transaction::abort));
        steps.add(this::leaveLongLogFile);
        databases.values().forEach(database -> steps.add(database::close));
        steps.add(environment::close);
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (DatabaseException | IllegalStateException _) {
                // An environment that failed must still be closed; the next open recovers it.
            }
        }
    }

    Transaction transaction() {
        writes.increment();
        return transaction;
    }

    /**
     * Waiting for the gate bars new sections, so it stands back while one is long, as the append of a huge record is, or
     * needs a lock that a barred thread holds. Its patience grows, so that a busy machine still gets its commits.
     */
    private void closeGate(Runnable beforeEachTry) {
        try {
            beforeEachTry.run();
            for (long patience = 200;
                    !gate.writeLock().tryLock(patience, TimeUnit.MILLISECONDS);
                    patience = Math.min(2 * patience, 3200)) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
                beforeEachTry.run();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("an engine thread was interrupted", e);
        }
    }
}
