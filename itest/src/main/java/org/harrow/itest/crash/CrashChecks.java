package org.harrow.itest.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.CrawlLogLine;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.StatusAnswer;
import org.netpreserve.jwarc.WarcMetadata;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/** What must hold for a job that was killed many times, beside the same job left calm. Both are in one folder. */
record CrashChecks(Path folder, String killed, String calm) {
    private static final Pattern INDEXED_URL = Pattern.compile("\"url\": ?\"(http[^\"]*)\"");

    void pagesAre(int expected) throws IOException {
        assertThat(archive(killed).crawlLog().stream()
                        .filter(line -> line.status() == 200 && line.url().contains("/page/"))
                        .count())
                .as("captured pages")
                .isEqualTo(expected);
    }

    /** Gives the number of captures. */
    int all() throws IOException {
        Archive archive = archive(killed);
        archive.validate();
        HarrowProcess.warm(folder).run("verify", killed).expectExit(0);

        List<String> expected = content(archive(calm).capturedUrls().stream());
        assertThat(expected).as("the calm crawl's captures").doesNotHaveDuplicates();
        assertThat(content(archive.capturedUrls().stream())).as("WARCs").isEqualTo(expected);
        assertThat(content(archive.crawlLog().stream()
                        .filter(line -> line.status() > 0)
                        .map(CrawlLogLine::url)))
                .as("crawl.log")
                .isEqualTo(expected);
        assertThat(content(INDEXED_URL
                        .matcher(archive.text("indexes/index.cdxj"))
                        .results()
                        .map(url -> url.group(1))))
                .as("the index")
                .isEqualTo(expected);
        assertThat(content(withTheirSiteId(archive).stream()))
                .as("URLs with their seed's attribute")
                .isEqualTo(expected);

        StatusAnswer ours = StatusAnswer.of(HarrowProcess.warm(folder), killed);
        StatusAnswer theirs = StatusAnswer.of(HarrowProcess.warm(folder), calm);
        for (String counter : List.of("fetched", "failed", "pages", "bytes", "seeds", "seeds-captured")) {
            assertThat(ours.number(counter)).as("the counter %s", counter).isEqualTo(theirs.number(counter));
        }
        return expected.size();
    }

    private static List<String> withTheirSiteId(Archive archive) throws IOException {
        List<String> urls = new ArrayList<>();
        for (Path warc : archive.warcs()) {
            try (WarcReader reader = new WarcReader(warc)) {
                for (WarcRecord record : reader) {
                    if (record instanceof WarcMetadata metadata
                            && metadata.target().startsWith("http")) {
                        int site =
                                Integer.parseInt(metadata.targetURI().getHost().replaceFirst(".*\\.", "")) - 1;
                        if (new String(metadata.body().stream().readAllBytes(), UTF_8).contains("site-" + site)) {
                            urls.add(metadata.target());
                        }
                    }
                }
            }
        }
        return urls;
    }

    private static List<String> content(Stream<String> urls) {
        return urls.filter(url -> url.startsWith("http")).sorted().toList();
    }

    private Archive archive(String job) {
        return Archive.of(folder.resolve(job));
    }
}
