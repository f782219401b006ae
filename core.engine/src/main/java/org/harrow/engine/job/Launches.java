package org.harrow.engine.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.harrow.api.control.EndReason;
import org.harrow.engine.report.Timestamps;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.StateFolder;

/** Opens a job's state for a run: recovers it, and gives it a launch folder. For engine threads, with the folder locked. */
record Launches(JobFolder folder, Consumer<Path> sealed) {
    private static final String RECORD = "launch";

    /** Open state and its launch's folder; {@code isNew} if that was made just now. */
    record Opened(CrawlState state, Path directory, boolean isNew) {}

    /** Opens the state as it is, cutting the launch's files back to its last commit. */
    Opened resume() throws IOException {
        return open(false);
    }

    /** For questions. A launch that ended in good order needs no recovery, and so no commit. */
    Opened inspect() throws IOException {
        Optional<Path> launch = folder.latestLaunch().filter(_ -> endedWhole());
        return launch.isPresent()
                ? new Opened(CrawlState.atRest(folder.state(), folder.path()), launch.get(), false)
                : resume();
    }

    Opened startNew() throws IOException {
        retire();
        return open(false);
    }

    Opened restore(String checkpoint) throws IOException {
        String name = folder.checkpoints().find(checkpoint);
        StateFolder restored = new StateFolder(folder.path().resolve(".state.new"));
        DurableFiles.deleteTree(restored.path());
        folder.checkpoints().restore(name, restored);
        // Until it has a launch of its own, this state would cut the files of the old one back to the checkpoint.
        Path launch = folder.nextLaunch();
        try (CrawlState state = new CrawlState(restored, folder.path(), sealed)) {
            state.atomically(state.journal()::forgetAll);
            state.remember(RECORD, new Packer().text(String.valueOf(launch.getFileName())));
            state.commit();
        }
        retire();
        DurableFiles.rename(restored.path(), folder.state().path());
        return open(true);
    }

    /** Leaves the files of the last launch whole, and removes its state. Damaged state is moved aside instead. */
    private void retire() throws IOException {
        if (!folder.state().exists()) {
            return;
        }
        try {
            if (endedWhole()) {
                folder.state().checkFormat();
            } else {
                resume().state.close();
            }
        } catch (StateFolder.DamagedException _) {
            DurableFiles.rename(
                    folder.state().path(),
                    folder.path().resolve("state-damaged-" + Timestamps.DIGITS_17.format(Instant.now())));
            return;
        }
        Path old = folder.path().resolve(".state.old");
        DurableFiles.deleteTree(old);
        DurableFiles.rename(folder.state().path(), old);
        DurableFiles.deleteTree(old);
    }

    private boolean endedWhole() {
        return folder.ending()
                .filter(ending -> ending.reason() != EndReason.ERROR)
                .isPresent();
    }

    private Opened open(boolean restored) throws IOException {
        CrawlState state = new CrawlState(folder.state(), folder.path(), sealed);
        try {
            Optional<Path> known = state.recall(RECORD).map(in -> folder.path().resolve(in.text()));
            Path launch = known.orElseGet(folder::nextLaunch);
            state.remember(RECORD, new Packer().text(String.valueOf(launch.getFileName())));
            state.commit();
            DurableFiles.createDirectories(launch.resolve("logs"));
            folder.linkLatest(launch);
            state.atomically(() -> {
                try {
                    state.journal().recover(launch);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            state.commit();
            DurableFiles.deleteTree(folder.scratch());
            Files.createDirectories(folder.scratch());
            return new Opened(state, launch, restored || known.isEmpty());
        } catch (IOException | RuntimeException e) {
            state.close();
            throw e;
        }
    }
}
