package org.harrow.deploy;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.harrow.deploy.FolderScanner.Changes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderScannerTest {
    private FolderScanner scanner;
    private Path jar;
    private Duration now = Duration.ZERO;

    @BeforeEach
    void sightOneJar(@TempDir Path folder) throws IOException {
        scanner = new FolderScanner(folder);
        jar = Files.writeString(folder.resolve("a-1.jar"), "one");
        Files.writeString(folder.resolve(".a-1.jar"), "an upload's temporary file");
        Files.writeString(folder.resolve("notes.txt"), "no jar");
        assertThat(scan().rested()).isEmpty();
    }

    @Test
    void offersAJarOnceWhenItHasStoppedGrowing() throws IOException {
        Files.writeString(jar, "two", APPEND);
        assertThat(scan().rested()).isEmpty();
        assertThat(scan().rested()).containsExactly(jar);
        assertThat(scan().rested()).isEmpty();
    }

    @Test
    void givesUpOnAnUnfinishedJarOnceAndLate() throws IOException {
        scan().rested().forEach(scanner::expectMore);
        assertThat(scan().abandoned()).isEmpty();
        assertThat(scanAfter(FolderScanner.PATIENCE).abandoned()).containsExactly(jar);
        assertThat(scanAfter(FolderScanner.PATIENCE).abandoned()).isEmpty();
    }

    @Test
    void takesUnlinkingAndWritingForAReplacement() throws IOException {
        scan();
        Files.delete(jar);
        assertThat(scan().gone()).isEmpty();
        Files.writeString(jar, "two");
        assertThat(scanAfter(FolderScanner.ABSENCE).gone()).isEmpty();
        assertThat(scan().rested()).containsExactly(jar);
    }

    @Test
    void keepsADeletedJarUntilASuccessorUnderAnotherNameHasArrived() throws IOException {
        scan();
        Files.delete(jar);
        Path successor = Files.writeString(jar.resolveSibling("a-2.jar"), "tw");
        scan();
        scan().rested().forEach(scanner::expectMore);
        assertThat(scanAfter(FolderScanner.ABSENCE).gone()).isEmpty();

        Files.writeString(successor, "o", APPEND);
        assertThat(scan().gone()).isEmpty();
        Changes arrival = scan();
        assertThat(arrival.rested()).containsExactly(successor);
        assertThat(arrival.gone()).isEmpty();
        assertThat(scan().gone()).containsExactly(jar);
    }

    private Changes scan() throws IOException {
        return scanAfter(Duration.ofMillis(100));
    }

    private Changes scanAfter(Duration time) throws IOException {
        now = now.plus(time);
        return scanner.scan(now);
    }
}
