package org.harrow.engine.report.lookup;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.api.control.UrlLog;
import org.harrow.engine.state.StateFolder;

/**
 * The index of one log, at 8 bytes a line. Neighbouring runs of one size are merged, so their number grows with the
 * logarithm of the log's length. It is made from committed bytes alone, which no recovery takes back, and a run appears
 * whole or not at all. So it needs no part in the commit, and whatever it lacks is read from the log itself.
 */
public record LogIndex(Path log, Path folder) {
    private static final int BUFFER = 1 << 16;

    public static LogIndex of(Path log, StateFolder state) {
        return new LogIndex(log, state.path().resolve("log-index-1").resolve(log.getFileName()));
    }

    /** From any thread or process, also while the index grows. */
    public UrlLog open() throws IOException {
        try {
            return new LogReader(log, Run.covering(folder, log.toFile().length()));
        } catch (NoSuchFileException _) {
            // A merge has just replaced a run.
            return new LogReader(log, Run.covering(folder, log.toFile().length()));
        }
    }

    /** Indexes the whole spans before an offset at which a committed line ends. For one thread at a time. */
    public void extendTo(long committed) throws IOException {
        List<Run> runs = Run.covering(folder, log.toFile().length());
        while (Run.end(runs) + Run.SPAN <= committed) {
            Run run = new Run(folder, Run.end(runs), Run.end(runs) + Run.SPAN);
            Files.createDirectories(folder);
            build(run);
            while (!runs.isEmpty()
                    && runs.getLast().length() <= run.length()
                    && run.to() - runs.getLast().from() <= Entries.MAX_DISTANCE + 1) {
                run = merge(runs.removeLast(), run);
            }
            runs.add(run);
            deleteAllBut(runs);
        }
    }

    private void build(Run run) throws IOException {
        try (RandomAccessFile lines = new RandomAccessFile(log.toFile(), "r")) {
            long[] entries = Entries.of(lines, run.from(), Run.SPAN);
            write(run, out -> {
                for (long entry : entries) {
                    out.writeLong(entry);
                }
            });
        }
    }

    private Run merge(Run earlier, Run later) throws IOException {
        Run both = new Run(folder, earlier.from(), later.to());
        try (Cursor left = new Cursor(earlier, 0);
                Cursor right = new Cursor(later, earlier.length())) {
            write(both, out -> {
                while (left.remaining + right.remaining > 0) {
                    boolean leftFirst = right.remaining == 0 || (left.remaining > 0 && left.head < right.head);
                    out.writeLong((leftFirst ? left : right).take());
                }
            });
        }
        return both;
    }

    private void write(Run run, Content content) throws IOException {
        Path draft = folder.resolve("draft");
        try (FileOutputStream file = new FileOutputStream(draft.toFile())) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file, BUFFER));
            content.writeTo(out);
            out.flush();
            file.getFD().sync();
        }
        Files.move(draft, run.file(), StandardCopyOption.ATOMIC_MOVE);
    }

    private void deleteAllBut(List<Run> runs) throws IOException {
        List<Path> kept = runs.stream().map(Run::file).toList();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path leftover : files.filter(file -> !kept.contains(file)).toList()) {
                Files.delete(leftover);
            }
        }
    }

    @FunctionalInterface
    private interface Content {
        void writeTo(DataOutputStream out) throws IOException;
    }

    /** Reads a run's entries in order, as those of a run that starts {@code shift} bytes earlier. */
    private static final class Cursor implements Closeable {
        private final DataInputStream in;
        private final long shift;
        long remaining;
        long head;

        Cursor(Run run, long shift) throws IOException {
            this.shift = shift;
            remaining = Files.size(run.file()) / Long.BYTES + 1;
            in = new DataInputStream(new BufferedInputStream(Files.newInputStream(run.file()), BUFFER));
            var _ = take();
        }

        long take() throws IOException {
            long taken = head;
            if (--remaining > 0) {
                head = in.readLong() + shift;
            }
            return taken;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
