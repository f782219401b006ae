package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The order of syncs, commits and renames, which a power cut depends on and a kill cannot show. The site is small, so
 * that the committing thread writes all of it out.
 */
class SyncOrderIT {
    private static final String CALLS = "trace=write,pwrite64,fsync,fdatasync,/^rename";

    /** A thread, a call, and the path of its first argument. */
    private static final Pattern CALL = Pattern.compile("(\\d+) +(\\w+)\\((?:AT_FDCWD[^,]*, )?(?:\\d+<|\")([^>\"]+)");

    @TempDir
    Path folder;

    @Test
    void filesAreSyncedBeforeTheirCommitAndRenamedAfterIt() throws IOException {
        boolean installed = HarrowProcess.in(folder)
                        .script(Path.of("sh"))
                        .run("-c", "command -v strace")
                        .awaitExit()
                == 0;
        assumeTrue(installed || "true".equals(System.getenv("CI")), "strace is not installed");

        Path trace = folder.resolve("trace");
        try (Site site = Site.plain().page("/", "/a").page("/a")) {
            List<Object> words = new ArrayList<>(List.of("-f", "--seccomp-bpf", "-y", "-s0", "-e", CALLS, "-o", trace));
            words.add(HarrowProcess.distribution().resolve("bin/harrow"));
            words.addAll(List.of("crawl", site.url("/"), "--out", "job", "--delay", "1"));
            HarrowProcess.in(folder)
                    .script(Path.of("strace"))
                    .run(words.toArray())
                    .expectExit(0);
        }

        String steps = String.join(" ", stepsByThread(trace).values());
        assertThat(steps).contains("wW", "lL", "jJnc", "JncWrd");
        assertThat(steps)
                .as("a file is synced as soon as it is written, but for a tail that goes into the commit")
                .doesNotContainPattern("w(?![wW]|l?[jJ])|l(?![lL]|w?[jJ])");
        assertThat(steps)
                .as("a commit follows the syncs, and is synced itself")
                .doesNotContainPattern("[WL](?!r|[wWlLd]*[jJ]*Jnc)");
        assertThat(steps).as("a commit counts once it is on disk").doesNotContainPattern("(?<!Jn)c");
        assertThat(steps).as("a rename follows a commit, and is synced").doesNotContainPattern("(?<!cW|rdW)r|r[^d]");
    }

    /**
     * A letter for each call: w, l and j write a WARC, crawl.log and the database's log, and their capitals sync them; c
     * notes the commit's number, r renames a WARC, d syncs their folders, and n the database's.
     */
    private static Map<String, String> stepsByThread(Path trace) throws IOException {
        Map<String, String> steps = new HashMap<>();
        for (String line : Files.readAllLines(trace)) {
            Matcher call = CALL.matcher(line);
            if (call.lookingAt()) {
                steps.merge(call.group(1), letter(call.group(2), call.group(3)), String::concat);
            }
        }
        return steps;
    }

    private static String letter(String call, String path) {
        boolean sync = call.endsWith("sync");
        if (path.endsWith(".warc.gz.open")) {
            return call.startsWith("rename") ? "r" : sync ? "W" : "w";
        } else if (path.endsWith("/crawl.log")) {
            return sync ? "L" : "l";
        } else if (path.endsWith(".jdb")) {
            return sync ? "J" : "j";
        } else if (path.endsWith("/state/commit")) {
            return "c";
        } else if (sync && path.endsWith("/state")) {
            return "n";
        }
        return sync && (path.endsWith("/warcs") || path.endsWith("/logs")) ? "d" : "";
    }
}
