package org.harrow.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.extract.http.FaviconExtractor;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderLinksTest extends Extraction {
    private static final String HTML = "Content-Type: text/html";
    private static final String MIXED = "<a href=a><img src=b><script>f('c.png','d.html')</script>";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            301 | Location: /caf\u00C3\u00A9#top                              | R /caf%C3%A9
            302 | location: caf\u00E9?\u00E9                                  | R /d/caf%E9?%E9
            307 | Location: page                                              | R /d/page
            200 | Location: /ignored                                          |
            304 | Location: /ignored                                          |
            200 | Refresh: 0.5,url="/next"                                    | R /next
            200 | Refresh: 5 /next                                            | R /next
            200 | Refresh: url=/ignored                                       |
            200 | Content-Location: page.en.html                              | I /d/page.en.html
            200 | Link: </a,b>; title="x, <no>; rel=icon"; rel=next, <s>;REL="preload" | L /a,b; E /d/s
            200 | Link: <//cdn.test>; rel=preconnect                          |
            """)
    void followsHeaders(int status, String header, String expected) throws IOException {
        assertThat(links(extract(status, "", header))).isEqualTo(listOf(expected));
    }

    @Test
    void aRedirectBackToTheStartIsForcedOnceACookieIsSet() throws IOException {
        assertThat(forcedAlong(List.of("/set", PAGE), Map.of("/set", "k=1"))).containsExactly(false, true);
        assertThat(forcedAlong(List.of(PAGE, PAGE), Map.of("/d/page", "k=1"))).containsExactly(true, true);
        assertThat(forcedAlong(List.of("/set", "/on"), Map.of("/set", "k=1"))).containsOnly(false);
        assertThat(forcedAlong(List.of("/b", PAGE), Map.of())).containsOnly(false);
    }

    @Test
    void aLoopThatKeepsSettingCookiesEnds() throws IOException {
        assertThat(forcedAlong(List.of("/b", PAGE, "/b", PAGE, "/b", PAGE), Map.of("/b", "n=1", "/d/page", "n=2")))
                .containsExactly(false, true, true, true, false, false);
    }

    /** Follows redirects from the page, where some paths set a cookie, and tells which were forced. */
    private List<Boolean> forcedAlong(List<String> locations, Map<String, String> cookies) throws IOException {
        List<Boolean> forced = new ArrayList<>();
        Candidate current = job.visit(PAGE).candidate();
        for (String location : locations) {
            String cookie = cookies.get(current.url().path());
            String other = cookie == null ? "Server: test" : "Set-Cookie: " + cookie;
            Visit visit = extract(job.visit(current), Captures.of(302, new byte[0], "Location: " + location, other));
            current = current.follow(visit.outlinks().getFirst());
            forced.add(current.attributes().isSet(Attribute.FORCE_FETCH));
        }
        return forced;
    }

    @Test
    void theFaviconIsAskedOncePerOriginThatServesPages() throws IOException {
        var favicons = new FaviconExtractor();
        Visit frame = job.visit(reachedBy(new Outlink(WebUrl.parse("http://ads.test/"), Hop.EMBED, "")));
        frame.fetched(Captures.of(200, new byte[0], HTML));

        assertThat(links(job.run(job.page(PAGE, "text/html", ""), favicons))).containsExactly("I /favicon.ico");
        assertThat(links(job.run(job.page(ORIGIN, "text/html", ""), favicons))).isEmpty();
        assertThat(links(job.run(job.page("https://site.test/", "text/html", ""), favicons)))
                .containsExactly("I https://site.test/favicon.ico");
        assertThat(links(job.run(frame, favicons))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <meta name=ROBOTS content="noindex,NoFollow"> | Server: test                           | true
            <meta name=harrow content=none>               | Server: test                           | true
            <meta name=otherbot content=nofollow>         | Server: test                           | false
            <meta name=robots content=max-image-preview:none> | Server: test                       | false
            <p>                                           | X-Robots-Tag: max-snippet: 9, nofollow | true
            <p>                                           | x-robots-tag: harrow: nofollow         | true
            <p>                                           | X-Robots-Tag: otherbot: noindex, nofollow | false
            """)
    void nofollowDropsLinksAndKeepsEmbeds(String meta, String header, boolean binds) throws IOException {
        Visit visit = extract(200, MIXED + meta, HTML, header);

        assertThat(links(visit))
                .isEqualTo(listOf(binds ? "E /d/b; X /d/c.png" : "L /d/a; E /d/b; X /d/c.png; X /d/d.html"));
        assertThat(visit.droppedLinks()).hasSize(binds ? 2 : 0).allSatisfy(dropped -> {
            assertThat(dropped.status()).isEqualTo(Status.OUT_OF_SCOPE);
            assertThat(dropped.reason()).contains("nofollow");
        });
    }

    @Test
    void thePolicyCanIgnoreNofollow() throws IOException {
        job.set("robots.policy", "ignore");

        assertThat(links(extract(200, MIXED, HTML, "X-Robots-Tag: none"))).contains("L /d/a");
    }
}
