package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.harrow.itest.hostile.HostilePages;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bodies that are made to exhaust a parser, in a heap of 256 MB. */
@Order(0)
class HostilePagesIT {
    @AutoClose
    final Sites sites = new Sites();

    @TempDir
    Path folder;

    @Test
    void linksAreFoundBehindWhateverAParserMustGetThrough() throws IOException {
        Site site = HostilePages.obstacles(sites.add());

        crawl();
        Archive archive = Archive.of(folder.resolve("job"));

        assertThat(site.requested()).containsAll(HostilePages.BEHIND_OBSTACLES).doesNotContain(HostilePages.ENTITY);
        assertThat(archive.logged(site.url("/huge")).annotations()).isEmpty();
        assertThat(archive.logged(site.url("/bomb.pdf")).annotations()).contains("linksTrunc:heap");
    }

    @Test
    void aMillionLinksAreAllKept() throws IOException {
        sites.add().route("/", HostilePages.links(1_000_000));

        String summary = crawl("--set", "limits.pages-per-host=1").out();

        assertThat(HostilePages.linksLeftQueued(summary)).isEqualTo(1_000_000);
    }

    @Test
    void aHundredLargePagesAtOnceAllGiveTheirLinks() throws IOException {
        for (int host = 1; host <= 100; host++) {
            sites.add().route("/", HostilePages.largePage());
        }

        crawl();

        assertThat(sites.all()).allSatisfy(site -> assertThat(site.requested()).contains(HostilePages.LAST));
    }

    private HarrowProcess crawl(String... options) throws IOException {
        return HarrowProcess.in(folder)
                .javaOption("-Xmx256m")
                .fullyCompiled()
                .javaOption("-XX:+ExitOnOutOfMemoryError")
                .crawl(sites.seeds(), options)
                .expectExit(0);
    }
}
