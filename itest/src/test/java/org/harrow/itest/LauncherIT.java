package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void theTarballCrawlsThroughLinksFromAFolderWithSpacesAndWritesNothingThere() throws IOException {
        assumeFalse(Boolean.getBoolean("tarball.skip"));
        Path installation = Files.createDirectory(folder.resolve("my 100% tools"));
        HarrowProcess.in(folder)
                .script(Path.of("tar"))
                .run("-xzf", System.getProperty("harrow.tarball"), "--strip-components=1", "-C", installation)
                .expectExit(0);
        Files.createSymbolicLink(folder.resolve("relative"), Path.of("my 100% tools/bin/harrow"));
        Path link = Files.createSymbolicLink(folder.resolve("absolute"), folder.resolve("relative"));
        List<String> untouched = listing(installation);

        try (Site site = Site.plain().page("/")) {
            HarrowProcess harrow = HarrowProcess.in(folder)
                    .script(link)
                    .run("crawl", site.url("/"), "--out", "my job", "--delay", "0")
                    .expectExit(0);

            assertThat(harrow.console()).doesNotContain("WARNING", "SLF4J", "felix", "\tat ");
            assertThat(Archive.of(folder.resolve("my job")).capturedUrls()).contains(site.url("/"));
        }
        assertThat(listing(installation)).isEqualTo(untouched);
    }

    @Test
    void javaOptionsWinOverTheScriptsOwn() throws IOException {
        HarrowProcess harrow = HarrowProcess.in(folder)
                .env("JAVA_OPTS", "-XX:+UseSerialGC -Xmx64m -XX:+PrintCommandLineFlags")
                .run("--help")
                .expectExit(0);

        assertThat(harrow.out())
                .contains("+UseSerialGC", "MaxHeapSize=67108864")
                .doesNotContain("ParallelGC");
        assertThat(harrow.err()).isEmpty();
    }

    @Test
    void aKilledProcessLeavesItsCacheToTheNextWhileALiveOneKeepsItsOwn() throws IOException {
        try (LiveCrawl crawl = new LiveCrawl(folder, "")) {
            HarrowProcess.in(folder).run("--help").expectExit(0);
            assertThat(caches()).hasSize(1);

            crawl.harrow().kill();
            HarrowProcess.in(folder).run("--help").expectExit(0);
            assertThat(caches()).isEmpty();
        }
    }

    @Test
    void aDamagedInstallationSaysSoInOneLine() throws IOException {
        Path copy = folder.resolve("copy");
        Distributions.copy(HarrowProcess.distribution(), copy);
        Files.delete(
                copy.resolve("bundles").resolve(Distributions.bundle("jsoup").getFileName()));

        HarrowProcess harrow = HarrowProcess.in(folder)
                .script(copy.resolve("bin/harrow"))
                .run("--help")
                .expectExit(1);

        assertThat(harrow.console()).hasLineCount(1).contains("cannot start", "org.jsoup");
    }

    @Test
    void systemdAcceptsTheUnit() throws IOException {
        Path analyzer = Path.of("/usr/bin/systemd-analyze");
        assumeTrue(Files.isExecutable(analyzer));
        Path home = HarrowProcess.distribution().toRealPath();
        Path link = Files.createSymbolicLink(folder.resolve("harrow"), home);
        String unit = Files.readString(home.resolve("systemd/harrow.service"));
        Path moved = Files.writeString(folder.resolve("harrow.service"), unit.replace("/opt/harrow", link.toString()));

        HarrowProcess verdict = HarrowProcess.in(folder).script(analyzer).run("verify", moved);

        assertThat(verdict.expectExit(0).console()).doesNotContain("harrow");
    }

    private List<Path> caches() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(".process"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("harrow-cache-"))
                    .toList();
        }
    }

    private static List<String> listing(Path tree) throws IOException {
        try (Stream<Path> files = Files.walk(tree)) {
            return files.map(file -> file + " " + file.toFile().lastModified())
                    .sorted()
                    .toList();
        }
    }
}
