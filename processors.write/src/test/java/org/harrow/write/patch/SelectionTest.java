package org.harrow.write.patch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.harrow.api.plugin.Status;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.LogEntry;
import org.harrow.write.io.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectionTest {
    private static final String A = "http://a.example/";
    private static final String B = "http://b.example/";

    @TempDir
    Path directory;

    private LaunchFolder launch;

    @BeforeEach
    void writeLogs() throws IOException {
        launch = new LaunchFolder(directory);
        Files.createDirectories(launch.jsonLog().getParent());
        Files.write(
                launch.jsonLog(),
                List.of(
                        line(A, "robots.txt", 500, "prerequisite"),
                        line(A, "", 200, "page"),
                        line(A, "mended", 503, "page"),
                        line(A, "gone", 404, "page"),
                        line(A, "guess", 403, "guess"),
                        line(A, "private", Status.ROBOTS_EXCLUDED, "page"),
                        line(A, "slow", Status.TIMEOUT, "embed"),
                        line(B, "", 403, "page"),
                        line(A, "mended", 200, "page")));
        Files.write(launch.notFollowedLog(), List.of(line(B, "outside", Status.OUT_OF_SCOPE, "page")));
    }

    @Test
    void failedMeansWhatStillFailsAndMightNot() throws IOException {
        assertThat(select(true, Set.of()))
                .extracting(target -> target.url().toString())
                .containsExactly(A + "slow", B);
    }

    @Test
    void aSeedBringsWhatWasTriedFromIt() throws IOException {
        assertThat(select(false, Set.of(A)))
                .extracting(target -> target.url().toString())
                .containsExactly(A, A + "gone", A + "mended", A + "slow");
    }

    @Test
    void aNamedUrlComesOnceWithItsLastLine() throws IOException {
        assertThat(select(false, Set.of(), A + "mended#top", A + "mended", B + "outside", B + "unseen"))
                .extracting(target -> target.logged().map(LogEntry::status).orElse(0))
                .containsExactly(200, Status.OUT_OF_SCOPE, 0);
    }

    private List<Selection.Target> select(boolean failed, Set<String> seeds, String... urls) throws IOException {
        List<Selection.Target> targets = new ArrayList<>();
        try (Selection selection = new Selection(directory, failed, seeds)) {
            for (String url : urls) {
                selection.name(WebUrl.parse(url));
            }
            selection.read(launch);
            selection.forEach(targets::add);
        }
        return targets;
    }

    private static String line(String seed, String path, int status, String role) {
        return Json.write(Json.object("url", seed + path, "status", status, "seed", seed, "role", role));
    }
}
