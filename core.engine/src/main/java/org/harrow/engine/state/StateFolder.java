package org.harrow.engine.state;

import com.sleepycat.je.CacheMode;
import com.sleepycat.je.Database;
import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.DatabaseEntry;
import com.sleepycat.je.DatabaseException;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import com.sleepycat.je.LockMode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;

/**
 * A {@code state/} folder: JE's log files, the format's version, and the number of the last commit. JE takes a log that
 * has lost its tail for a crash, so that number is how such damage is told from one.
 */
public record StateFolder(Path path) {
    static final String META_TABLE = "meta";
    static final byte[] COMMIT_KEY = Keys.of("commit");

    private static final int VERSION = 1;
    private static final Pattern FORMAT = Pattern.compile("harrow-state (\\d{1,9})\\s*");

    /** State that cannot be read, as opposed to state that a later Harrow could read. */
    public static final class DamagedException extends IOException {
        private static final long serialVersionUID = 1;

        DamagedException(Path folder, String damage) {
            super("the crawl state in " + folder + " is damaged (" + damage + ") and was left as it is; continue from a"
                    + " checkpoint with --checkpoint latest, or start again with --new");
        }
    }

    public boolean exists() {
        return Files.exists(path);
    }

    /** Checks existing state without changing it, or prepares an empty folder. */
    void prepare() throws IOException {
        checkFormat();
        if (!Files.exists(path.resolve("format"))) {
            writeFormat();
        }
        long witnessed = witnessedCommit();
        if (witnessed > 0 && storedCommit() < witnessed) {
            throw new DamagedException(path, "its latest commits are missing");
        }
    }

    /** Refuses state that this version cannot read. */
    public void checkFormat() throws IOException {
        Path format = path.resolve("format");
        if (!Files.exists(format)) {
            if (!logFiles().isEmpty()) {
                throw new DamagedException(path, "its format file is missing");
            }
            return;
        }
        Matcher version = FORMAT.matcher(Keys.text(Files.readAllBytes(format)));
        if (!version.matches()) {
            throw new DamagedException(path, "its format file is unreadable");
        }
        if (Integer.parseInt(version.group(1)) > VERSION) {
            throw new RefusedException("the crawl state in " + path + " has format " + version.group(1)
                    + ", and this Harrow reads format " + VERSION + "; use the newer Harrow that wrote it");
        }
    }

    void writeFormat() throws IOException {
        DurableFiles.createDirectories(path);
        try {
            // A seed's URL is stored with any password that it has, or the crawl could not continue.
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        } catch (UnsupportedOperationException | FileSystemException _) {
            // Some file systems have no permissions.
        }
        DurableFiles.replace(path.resolve("format"), Keys.of("harrow-state " + VERSION + "\n"));
    }

    /** JE syncs what a new log file holds, but never its name. */
    void syncNames() throws IOException {
        DurableFiles.syncEntry(path.resolve("format"));
    }

    /** Called after the commit is on disk. Needs no sync: a number that lags only makes the check milder. */
    void witness(long commit) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.resolve("commit").toFile(), "rw")) {
            file.writeLong(commit);
        }
    }

    /** JE's log files, oldest first. */
    List<Path> logFiles() throws IOException {
        if (!exists()) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().endsWith(".jdb"))
                    .sorted()
                    .toList();
        }
    }

    static EnvironmentConfig configuration() {
        EnvironmentConfig config = new EnvironmentConfig().setTransactional(true);
        config.setCachePercent(30);
        // Records are read once or have a cache of their own, so JE's is for the trees.
        config.setCacheMode(CacheMode.EVICT_LN);
        return config.setConfigParam(EnvironmentConfig.STATS_COLLECT, "false")
                .setConfigParam(EnvironmentConfig.FILE_LOGGING_LEVEL, "OFF")
                .setConfigParam(EnvironmentConfig.CONSOLE_LOGGING_LEVEL, "OFF")
                .setConfigParam(EnvironmentConfig.ENV_RUN_VERIFIER, "false")
                // JE's own floor is 5 GiB; the job's disk.min-free takes its place.
                .setConfigParam(EnvironmentConfig.FREE_DISK, "0")
                .setConfigParam(EnvironmentConfig.CLEANER_MIN_UTILIZATION, "60")
                .setConfigParam(EnvironmentConfig.LOG_FILE_MAX, Long.toString(32L << 20))
                .setConfigParam(EnvironmentConfig.CHECKPOINTER_BYTES_INTERVAL, Long.toString(200L << 20))
                // A power cut can leave a hole before a commit that was never synced. The witness tells that from
                // damage.
                .setConfigParam(EnvironmentConfig.HALT_ON_COMMIT_AFTER_CHECKSUMEXCEPTION, "false");
    }

    private long witnessedCommit() throws IOException {
        Path file = path.resolve("commit");
        return file.toFile().length() == Long.BYTES ? Keys.lastNumber(Files.readAllBytes(file)) : 0;
    }

    private long storedCommit() throws DamagedException {
        DatabaseConfig readOnly = new DatabaseConfig().setReadOnly(true).setUseExistingConfig(true);
        try (Environment environment =
                        new Environment(path.toFile(), configuration().setReadOnly(true));
                Database meta = environment.openDatabase(null, META_TABLE, readOnly)) {
            DatabaseEntry value = new DatabaseEntry();
            meta.get(null, new DatabaseEntry(COMMIT_KEY), value, LockMode.READ_UNCOMMITTED);
            return value.getData() == null ? 0 : Keys.lastNumber(value.getData());
        } catch (DatabaseException e) {
            throw new DamagedException(
                    path, "its log files cannot be read: " + e.getClass().getSimpleName());
        }
    }
}
