package org.harrow.engine.job;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Objects;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;

/** Keeps other processes out of a job's folder. The system releases it if this process dies. */
final class FolderLock implements AutoCloseable {
    static final String FILE = ".lock";

    private final RandomAccessFile file;

    /** Takes the lock, or refuses and names the process that has it. One process must not ask twice. */
    FolderLock(JobFolder folder) throws IOException {
        file = new RandomAccessFile(folder.path().resolve(FILE).toFile(), "rw");
        if (file.getChannel().tryLock() == null) {
            String owner = Objects.toString(file.readLine(), "unknown");
            file.close();
            throw new RefusedException(folder.path() + " is in use by another Harrow (process " + Printable.line(owner)
                    + "); reach it with 'harrow shell --out " + folder.path() + "', or choose another folder");
        }
        file.setLength(0);
        file.writeBytes(ProcessHandle.current().pid() + "\n");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
