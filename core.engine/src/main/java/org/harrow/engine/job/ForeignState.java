package org.harrow.engine.job;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.JobFormat;
import org.harrow.engine.report.Timestamps;
import org.harrow.engine.state.DurableFiles;

/** The working folders that Heritrix has left in a job, under the names that Harrow's own have. */
record ForeignState(JobFolder folder) {
    static final String NOTE =
            "Heritrix ran its latest launch, which Harrow cannot read or continue; a launch starts from the seeds";

    /** Heritrix keeps a copy of its job file in each launch's folder, which tells of it once the job has been imported. */
    private boolean isPresent() {
        return !isHarrows(folder.state().path())
                && (folder.foreignFile().isPresent()
                        || folder.latestLaunch().flatMap(JobFormat::fileIn).isPresent());
    }

    /** Whether the state that is there is Heritrix's. */
    boolean holdsLatestLaunch() {
        return JobFolder.entries(folder.state().path()).findAny().isPresent() && isPresent();
    }

    /** Moves them into a new folder, which it returns. */
    Optional<Path> moveAside() throws IOException {
        Path state = folder.state().path();
        if (!isPresent()) {
            return Optional.empty();
        }
        // The state goes last: while it is there, a launch that was cut short here comes here again.
        List<Path> foreign = Stream.of(folder.scratch(), folder.checkpoints().directory(), state)
                .filter(path -> JobFolder.entries(path).findAny().isPresent())
                .filter(path -> JobFolder.entries(path).noneMatch(ForeignState::isHarrows))
                .toList();
        if (foreign.isEmpty()) {
            return Optional.empty();
        }
        refuseIfInUse(state.resolve("je.lck"));
        Path aside = folder.path().resolve("heritrix-" + Timestamps.DIGITS_17.format(Instant.now()));
        DurableFiles.createDirectories(aside);
        for (Path path : foreign) {
            DurableFiles.rename(path, aside.resolve(folder.path().relativize(path)));
        }
        return Optional.of(aside);
    }

    private static boolean isHarrows(Path state) {
        return Files.exists(state.resolve("format")) || Files.exists(state.resolve("commit"));
    }

    private void refuseIfInUse(Path lock) throws IOException {
        if (Files.exists(lock)) {
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
                if (channel.tryLock() == null) {
                    throw new RefusedException("Heritrix is running " + folder.name() + "; tear the job down there");
                }
            }
        }
    }
}
