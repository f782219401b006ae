package org.harrow.api.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretTest {
    @Test
    void aFileSavedByNotepadHoldsOnlyWhatWasTyped(@TempDir Path job) throws IOException {
        Files.writeString(job.resolve("password.txt"), "\uFEFF two words \r\n");

        assertThat(new Secret("file:password.txt").reveal(job)).isEqualTo(" two words ");
    }
}
