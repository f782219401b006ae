package org.harrow.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.harrow.fetch.WireServer.response;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RobotsTest extends FetchFixture {
    private static final String UNFINISHED = "HTTP/1.1 200 OK\r\nContent-Length: 26\r\n\r\nUser-agent: *\n";

    private void robots(String text) {
        site.on("/robots.txt", response(200, text));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "/*/tmp/ /a/tmp/x /tmp/x",
                "/*.zip$ /a.zip.zip /a.zip.html",
                "/index.html /index.html /",
                "/a%2Ab /a*b /axb",
                "/a$b /a$b /a",
                "/%7Ea /~a /~A",
                "/\u00c3\u00a9 /%c3%a9 /e",
                "/a|b /a|b /a",
                "/*?*sort= /list?a=1&sort=up /sort=",
                "/go?to=https://a.b /go?to=https%3a%2F%2Fa.b /go?to=https%253A%2F%2Fa.b",
                "/go?to=https%3A%2F%2Fa.b /go?to=https://a.b /go%3Fto=https://a.b",
                "/*?q=o'b /find?q=o'b /find?q%3Do'b",
                "/*/print/ /a/print/ /a?next=%2Fprint%2F",
                "/*%2Fprint /a?next=%2Fprint /a/print",
                "/x$ /x /x/"
            })
    void matchesPaths(String pattern, String forbidden, String allowed) throws IOException {
        robots("\u00ef\u00bb\u00bfUser-agent: *\r\nDisallow: " + pattern);

        assertThat(fetch(site.url(forbidden)).status()).isEqualTo(Status.ROBOTS_EXCLUDED);
        assertThat(fetch(site.url(allowed)).status()).isEqualTo(404);
    }

    @Test
    void obeysItsOwnGroupAndQuotesTheLongestRuleAlsoAfterARestart() throws IOException {
        robots(
                "User-agent: *\nDisallow: /\n\nUser-agent: Harrow\nDisallow: /x\nDisallow: /x/y\nAllow: /x/open\nDisallow: /t\nAllow: /t");
        assertThat(fetch(site.url("/x/open")).status()).isEqualTo(404);
        restart();

        assertThat(fetch(site.url("/t")).status()).isEqualTo(404);
        assertThat(missed(fetch(site.url("/x/y/z"))).reason())
                .isEqualTo(site.url("/robots.txt") + " says \"Disallow: /x/y\"");
        assertThat(site.targets()).containsOnlyOnce("/robots.txt");
    }

    @ParameterizedTest
    @CsvSource({"obey, -9998, -9998", "obey-except-embeds, -9998, 404", "ignore, 404, 404"})
    void appliesThePolicy(String policy, int pageStatus, int embedStatus) throws IOException {
        job.set("robots.policy", policy);
        robots("User-agent: *\nDisallow: /");

        assertThat(fetch(site.url("/")).status()).isEqualTo(pageStatus);
        Visit embed = fetch(link(site.url("/"), Hop.EMBED, site.url("/i.png")));
        assertThat(embed.status()).isEqualTo(embedStatus);
        assertThat(embed.notes()).containsEntry(Notes.ROBOTS_POLICY, policy);
        assertThat(done.getFirst().candidate().attributes().isSet(Attribute.DISPENSABLE))
                .isEqualTo(policy.equals("ignore"));
    }

    @Test
    void keepsCrawlDelayUpToALimitAndPassesOnSitemaps() throws IOException {
        robots("User-agent: *\nCrawl-delay: 9000\nSitemap: /Maps/Main.xml");
        fetch(site.url("/"));

        assertThat(done).extracting(Visit::hostDelay).containsExactly(Duration.ofMinutes(5), Duration.ofMinutes(5));
        assertThat(done.getFirst().outlinks()).singleElement().satisfies(link -> {
            assertThat(link.url()).hasToString(site.url("/Maps/Main.xml"));
            assertThat(done.getFirst().candidate().follow(link).role()).isEqualTo(Role.SITEMAP);
        });
    }

    @ParameterizedTest
    @CsvSource({"5, -9998", "6, 404"})
    void followsFiveRedirectsToAnyHost(int redirects, int status) throws IOException {
        site.on("/robots.txt", response(301, "", "Location: " + site.url("other.localhost", "/1")));
        for (int i = 1; i < redirects; i++) {
            site.on("/" + i, response(302, "", "Location: /" + (i + 1)));
        }
        site.on("/" + redirects, response(200, "User-agent: *\nDisallow: /"));

        assertThat(fetch(site.url("/")).status()).isEqualTo(status);
    }

    @Test
    void fetchesNothingWhileRobotsTxtIsUnreachableUnlessItIsIgnored() throws IOException {
        site.on("/robots.txt", response(500, ""));

        assertThat(missed(fetch(site.url("/"))))
                .isEqualTo(new Outcome.Missed(-61, "robots.txt could not be fetched: the server answered 500", false));
        job.set("robots.policy", "ignore");
        assertThat(fetch(site.url("/")).status()).isEqualTo(404);
    }

    @Test
    void takesAFileThatBreaksOffForUnreachable() throws IOException {
        site.thenClose("/robots.txt", UNFINISHED);

        assertThat(missed(fetch(site.url("/"))).reason()).endsWith("did not finish its response");
        assertThat(site.targets()).containsExactly("/robots.txt");
    }

    @Test
    void takesAFileThatStallsForAFaultThatMayPass() throws IOException {
        job.set("http.idle-timeout", "200ms");
        site.on("/robots.txt", UNFINISHED);

        assertThat(fetch(site.url("/")).status()).isEqualTo(Status.ROBOTS_PREREQUISITE_FAILED);
        assertThat(missed(done.getFirst()).temporary()).isTrue();
    }

    @Test
    void usesItsOldCopyOnlyWhileTheFileIsUnreachable() throws IOException {
        robots("User-agent: *\nDisallow: /old");
        fetch(site.url("/"));
        site.on("/robots.txt", response(503, ""));
        fetch(done.getFirst().candidate());
        assertThat(fetch(site.url("/old")).status()).isEqualTo(Status.ROBOTS_EXCLUDED);
        assertThat(fetch(site.url("/new")).status()).isEqualTo(404);

        robots("User-agent: *\nDisallow: /new");
        restart();
        assertThat(fetch(site.url("/new")).status()).isEqualTo(Status.ROBOTS_EXCLUDED);
    }

    @Test
    void refusesTheWildcardAsItsName() {
        assertThatThrownBy(() -> {
                    job.set("robots.names", List.of("*"));
                    robots("User-agent: *\nDisallow: /x");
                    fetch(site.url("/"));
                })
                .hasMessageContaining("leave out *");
    }

    @Test
    void readsWholeLinesOfAHugeFile() throws IOException {
        String start = "<html>\nUser-agent: *\nDisallow: /no\n";
        String cutRule = "\nDisallow: /";
        robots(start + "<".repeat((1 << 20) - start.length() - cutRule.length()) + cutRule + "other");

        assertThat(fetch(site.url("/no")).status()).isEqualTo(Status.ROBOTS_EXCLUDED);
        assertThat(fetch(site.url("/yes")).status()).isEqualTo(404);
        assertThat(done.getFirst().annotations()).contains("robotsTrunc");
    }
}
