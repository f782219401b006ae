package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a site writes stays text, in every file of the job and on the terminal. */
class SiteTextIT {
    private static final String ESCAPE = "\u001b";
    private static final String OWN_LINE = "Forged: line";

    @Test
    void aSiteStartsNoLineSendsNoEscapeAndNamesNoFile(@TempDir Path folder) throws IOException {
        String text = ESCAPE + "[2J&#13;&#10;" + OWN_LINE;
        try (Site site = Site.plain()) {
            site.html("/", """
                            <a href="/link?TEXT">a</a> <a href="http://[TEXT">b</a> <a href="mailto:TEXT">c</a>
                            <link rel="TEXT" href=/related> <img src=/typed> <a href=/moved>d</a>
                            <a href="/..%2f..%2fchosen">e</a> <title>TEXT</title>""".replace("TEXT", text))
                    .route("/typed", Reply.of("image/" + ESCAPE + "[2J; charset=" + ESCAPE, "x"))
                    .route("/moved", Reply.redirect(302, "http://[" + ESCAPE + "[2J"))
                    .otherwise(Reply.of("text/plain", "x")
                            .withHeader("Content-Disposition", "attachment; filename=../../chosen"));

            String console = HarrowProcess.warm(folder)
                    .crawl(List.of(site.url("/")))
                    .expectExit(0)
                    .console();

            Archive archive = Archive.of(folder.resolve("job"));
            archive.validate();
            assertThat(site.requested()).contains("/typed", "/moved", "/..%2f..%2fchosen");
            assertThat(archive.text("logs/uri-errors.log")).contains(OWN_LINE);
            assertHarmless("the console", console);
            for (ArchivedRecord record : archive.records()) {
                assertThat(record.header("Forged")).isEmpty();
                assertHarmless(
                        record.url(), record.headers() + (record.type().equals("response") ? "" : record.text()));
            }
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    assertThat(file.toString()).doesNotContain("chosen");
                    if (file.toString().matches(".*\\.(log|txt|csv|jsonl|cdxj)")) {
                        assertHarmless(file.toString(), Files.readString(file));
                    }
                }
            }
        }
    }

    private static void assertHarmless(String place, String text) {
        assertThat(text).as(place).doesNotContain(ESCAPE, "\n" + OWN_LINE, "\r" + OWN_LINE);
    }
}
