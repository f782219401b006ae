package org.harrow.itest.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.harrow.itest.ConcurrentTest;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Site;

/** Harrow as an ordinary user runs it. If the tests run as root, that user is {@code nobody}. */
class SandboxIT extends InChromium {
    private static final String ADVICE = "cannot set up its sandbox";

    @ConcurrentTest
    void pagesRunInTheSandbox() throws IOException {
        try (Site site = Site.plain().html("/", shell("", "fetch('/held')"))) {
            Gate held = site.gate("/held");
            try (HarrowProcess harrow = crawlUnprivileged(site.url("/"))) {
                harrow.await("a rendering or a refusal", () -> held.isReached() || !harrow.isAlive());
                assumeTrue(!harrow.console().contains(ADVICE), "this machine forbids the sandbox");
                held.awaitRequest(harrow);

                assertThat(browserProcesses())
                        .noneMatch(process -> commandLine(process).contains("--no-sandbox"));
                // Chromium may start a process for its own pages too, which enters the sandbox a moment later.
                harrow.await("every renderer being under a seccomp filter", () -> {
                    List<ProcessHandle> renderers = browserProcesses().stream()
                            .filter(process -> commandLine(process).contains("--type=renderer"))
                            .toList();
                    long own = seccompFilters(harrow.pid());
                    return !renderers.isEmpty() && renderers.stream().allMatch(one -> seccompFilters(one.pid()) > own);
                });
                held.open();
                harrow.expectExit(0);
            }
            assertThat(archive().logged(site.url("/")).annotations()).containsExactly("rendered");
        }
    }

    @ConcurrentTest
    void aCrawlIsRefusedWhereThereCanBeNoSandbox() throws IOException {
        // These switches take from Chromium what a strict kernel or container does.
        Path chromium = Files.writeString(
                folder.resolve("confined"),
                "#!/bin/sh\nexec chromium --disable-namespace-sandbox --disable-setuid-sandbox \"$@\"\n");
        Files.setPosixFilePermissions(chromium, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (Site site = Site.plain();
                HarrowProcess harrow = crawlUnprivileged(site.url("/"), "--set", "render.chromium=" + chromium)) {
            assertThat(harrow.expectExit(2).console())
                    .contains(ADVICE, "user namespaces", "chromium-sandbox")
                    .doesNotContain("--no-sandbox", "\tat ");
            assertThat(site.requested()).isEmpty();
        }
    }

    private HarrowProcess crawlUnprivileged(String... words) throws IOException {
        List<String> line = new ArrayList<>();
        String harrow = HarrowProcess.distribution().resolve("bin/harrow").toString();
        HarrowProcess.Builder command =
                HarrowProcess.in(folder).env("HOME", folder.toString()).script(Path.of("env"));
        if (Files.getAttribute(folder, "unix:uid").equals(0)) {
            for (Path open : List.of(folder, Files.createDirectories(folder.resolve(".process")))) {
                Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
            }
            line.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
            List<String> probe = new ArrayList<>(line);
            probe.addAll(List.of("test", "-x", harrow));
            assumeTrue(command.run(probe.toArray()).awaitExit() == 0, "the user nobody cannot run " + harrow);
        }
        line.add(harrow);
        line.addAll(crawlWords(words));
        line.add("--render");
        return command.start(line.toArray());
    }

    private static long seccompFilters(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                    .filter(line -> line.startsWith("Seccomp_filters:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException _) {
            return 0;
        }
    }
}
