package org.harrow.index.store;

import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.api.control.RefusedException;

/** Where a job keeps its index. */
public record IndexFolder(Path job) {
    public Path path() {
        return job.resolve("search-index");
    }

    public Path problems() {
        return path().resolve("problems.log");
    }

    public Path scratch() {
        return path().resolve("scratch");
    }

    public boolean exists() {
        return Files.isDirectory(path());
    }

    /** A WARC's name in the index, which stays right when the job's folder is moved. */
    public String nameOf(Path warc) {
        return job.relativize(warc).toString();
    }

    /** Whether the WARC of this {@link #nameOf name} is still there. In this order, sealing it does not hide it. */
    public boolean holds(String warc) {
        return Files.exists(job.resolve(warc + ".open")) || Files.exists(job.resolve(warc));
    }

    public RefusedException unusable(String why) {
        return new RefusedException(
                "the search index in " + path() + " " + why + "; 'index --rebuild' makes it anew from the WARCs");
    }
}
