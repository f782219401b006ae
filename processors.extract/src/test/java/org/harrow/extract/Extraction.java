package org.harrow.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.css.CssExtractor;
import org.harrow.extract.hls.PlaylistExtractor;
import org.harrow.extract.html.HtmlExtractor;
import org.harrow.extract.http.HeaderExtractor;
import org.harrow.extract.http.Nofollow;
import org.harrow.extract.pdf.PdfExtractor;
import org.harrow.extract.script.JsonExtractor;
import org.harrow.extract.script.ScriptExtractor;
import org.harrow.extract.xml.XmlExtractor;
import org.harrow.testkit.Captures;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs responses through the extractors. In a body given as text, each char is one byte. */
public abstract class Extraction {
    protected static final String ORIGIN = "http://site.test";
    protected static final String PAGE = ORIGIN + "/d/page";

    protected TestJob job;

    @BeforeEach
    void openJob(@TempDir Path folder) {
        job = new TestJob(folder);
    }

    @AfterEach
    void closeJob() {
        job.close();
    }

    protected Visit extract(Visit visit, Capture capture) throws IOException {
        visit.fetched(capture);
        return job.run(
                visit,
                new HeaderExtractor(),
                new HtmlExtractor(),
                new CssExtractor(),
                new ScriptExtractor(),
                new JsonExtractor(),
                new XmlExtractor(),
                new PlaylistExtractor(),
                new PdfExtractor(),
                new Nofollow());
    }

    protected Visit extract(int status, String body, String... headers) throws IOException {
        return extract(job.visit(PAGE), Captures.of(status, body.getBytes(ISO_8859_1), headers));
    }

    protected List<String> links(String contentType, String body) throws IOException {
        try (Visit visit = extract(200, body, "Content-Type: " + contentType)) {
            return links(visit);
        }
    }

    /** Each as its hop's letter and its URL, such as {@code E /d/a.png}. */
    protected static List<String> links(Visit visit) {
        return visit.outlinks().stream()
                .map(link -> link.hop().letter() + " " + link.url().toString().replace(ORIGIN, ""))
                .toList();
    }

    /** The candidate that a link makes of the visit to {@link #PAGE}. */
    protected Candidate reachedBy(Outlink link) {
        return job.visit(PAGE).candidate().follow(link);
    }

    /** Reads {@code E /a.png; L /b} as a list, and nothing as an empty one. */
    protected static List<String> listOf(String links) {
        return links == null ? List.of() : List.of(links.split("; "));
    }
}
