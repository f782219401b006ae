package org.harrow.console.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.api.control.RefusedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoorkeeperTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..",
                "a/../../b",
                "/",
                "state",
                "State/x",
                "checkpoints/x",
                ".shell/x",
                "out/new",
                "dangling",
                "in/x",
                "a\0"
            })
    void refusesWhatIsOutsideHiddenOrState(String path) throws IOException {
        Path job = Files.createDirectories(folder.resolve("job"));
        Files.createSymbolicLink(job.resolve("out"), folder);
        Files.createSymbolicLink(job.resolve("dangling"), folder.resolve("absent"));
        Files.createSymbolicLink(job.resolve("in"), Files.createDirectory(job.resolve("state")));

        assertThatThrownBy(() -> Doorkeeper.within(job, path)).isInstanceOf(RefusedException.class);
    }

    @Test
    void resolvesWhatDoesNotExistYet() throws IOException {
        assertThat(Doorkeeper.within(folder, "action/more.seeds"))
                .isEqualTo(folder.toRealPath().resolve("action/more.seeds"));
    }
}
