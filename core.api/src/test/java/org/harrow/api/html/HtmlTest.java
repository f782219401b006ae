package org.harrow.api.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlTest {
    @TempDir
    Path scratch;

    @Test
    void theWholePageIsParsedOnceWithItsBaseAndEncoding() {
        try (Visit visit = page("text/html; charset=ISO-8859-1", "<base href=/b/><p>a\u0096b<a href=c>")) {
            Document document = Html.document(visit).orElseThrow();

            assertThat(document.text()).isEqualTo("a–b");
            assertThat(document.expectFirst("a").absUrl("href")).isEqualTo("http://site.test/b/c");
            assertThat(Html.document(visit.fork(visit.settings()))).containsSame(document);
        }
    }

    @Test
    void aByteOrderMarkIsNoText() {
        try (Visit visit = page("text/html", "\u00EF\u00BB\u00BF<title>\u00C3\u00A9</title>")) {
            assertThat(Html.document(visit).orElseThrow().title()).isEqualTo("é");
        }
    }

    @Test
    void otherTypesHaveNoDocument() {
        try (Visit visit = page("text/plain", "<html>")) {
            assertThat(Html.document(visit)).isEmpty();
            assertThat(visit.annotations()).isEmpty();
        }
    }

    @Test
    void aPageThatOutgrowsItsShareOfTheHeapIsMarked() {
        try (Visit visit = page("text/html", "<p>x".repeat(1000))) {
            assertThat(HeapShare.of(visit).claim().add(HeapShare.MAX_BYTES - 50_000))
                    .isTrue();

            assertThat(Html.document(visit)).isEmpty();
            assertThat(visit.annotations()).containsExactly(Html.TOO_LARGE);
        }
    }

    @Test
    void attributesThatMisnestingCopiesCountAgainstTheShare() {
        try (Visit visit = page("text/html", "<p><b title=" + "x".repeat(100_000) + ">" + "<p>x".repeat(100_000))) {
            assertThat(Html.document(visit)).isEmpty();
        }
    }

    private Visit page(String type, String bytes) {
        var seed = Seed.of(WebUrl.parse("http://site.test/"), "test");
        var visit = new Visit(Candidate.of(seed), Settings.of(Map.of()), scratch);
        Body body = Body.of(ISO_8859_1.encode(bytes));
        var wire = new Capture.Wire(Instant.EPOCH, Duration.ZERO, Optional.empty(), Body.EMPTY, body, 0);
        var headers = new Headers(List.of(new Headers.Field("Content-Type", type)));
        visit.fetched(new Capture(200, headers, body, "", body, Optional.empty(), wire));
        return visit;
    }
}
