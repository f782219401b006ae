package org.harrow.itest.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** What the tests in real Chromium share. Without Chromium they are skipped, except in CI. */
public abstract class InChromium {
    /** Enough text for a page to need no rendering. */
    static final String PROSE = "<p>" + "A harrow breaks up the soil. ".repeat(30) + "</p>";

    @TempDir
    Path folder;

    @BeforeAll
    public static void needsChromium() {
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(bin -> Files.isExecutable(Path.of(bin, "chromium")));
        assertThat(installed || !"true".equals(System.getenv("CI")))
                .as("CI has chromium on its PATH")
                .isTrue();
        assumeTrue(installed, "there is no chromium on the PATH");
    }

    /** Starts a crawl of the seeds and with the options among the words. Guesses are off: only a browser finds the rest. */
    HarrowProcess crawl(String... words) throws IOException {
        return HarrowProcess.warm(folder).start(crawlWords(words).toArray());
    }

    /** Like {@link #crawl}, in a process of its own, whose browsers are the {@link #browserProcesses}. */
    HarrowProcess crawlAlone(String... words) throws IOException {
        return HarrowProcess.in(folder)
                .env("TMPDIR", Files.createDirectories(temporary()).toString())
                .start(crawlWords(words).toArray());
    }

    /** Where {@link #crawlAlone} has its temporary files. The path is longer than a socket's may be. */
    Path temporary() {
        return folder.resolve(".process").resolve("long".repeat(30));
    }

    static List<String> crawlWords(String... words) {
        List<String> all =
                new ArrayList<>(List.of("crawl", "--out", "job", "--delay", "0", "--set", "render.quiet=200ms"));
        all.addAll(List.of("--set", "services.disable=[extract-favicon]", "--set", "extract.guesses=false"));
        // On a busy machine, the usual limits would end a page that is merely slow.
        all.addAll(List.of("--set", "render.max-wait=5m", "--set", "render.timeout=5m"));
        all.addAll(List.of(words));
        return all;
    }

    Archive archive() {
        return Archive.of(folder.resolve("job"));
    }

    /** The site's captured targets, repeats included. */
    List<String> captured(Site site) throws IOException {
        return archive().capturedUrls().stream()
                .filter(url -> url.startsWith(site.url("/")))
                .map(url -> url.substring(site.url("").length()))
                .toList();
    }

    /** The living processes that have a profile in this test's folder. */
    List<ProcessHandle> browserProcesses() {
        Pattern profile = Pattern.compile(Pattern.quote(folder + "/.process/") + "(\\w+/)?harrow-chromium-");
        return ProcessHandle.allProcesses()
                .filter(process -> profile.matcher(commandLine(process)).find())
                .toList();
    }

    static String commandLine(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }

    /** A page that is little more than a module script, with {@code main} to fill. */
    static String shell(String markup, String script) {
        return "<!doctype html><title>Loading</title>" + markup
                + "<main id=root></main><script type=module>const main = document.querySelector('main');\n"
                + "const json = async (...request) => (await fetch(...request)).json();\n" + script + "</script>";
    }

    static Reply json(String text) {
        return Reply.of("application/json", text);
    }

    static Reply script(String text) {
        return Reply.of("text/javascript", text);
    }
}
