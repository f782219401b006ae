package org.harrow.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.fetch.WireServer.response;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.cookies.Sites;
import org.harrow.fetch.http.HttpFetcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CookiesTest extends FetchFixture {
    private Visit set(String host, String... cookies) throws IOException {
        site.on(
                "/dir/set",
                response(
                        200,
                        "",
                        Stream.of(cookies)
                                .map(cookie -> "Set-Cookie: " + cookie)
                                .toArray(String[]::new)));
        return fetch(site.url(host, "/dir/set"));
    }

    private String sentTo(String host, String path) throws IOException {
        fetch(site.url(host, path));
        return site.last().header("Cookie");
    }

    private void pin(String... hosts) {
        job.set("dns.resolve", Stream.of(hosts).map(host -> host + ":127.0.0.1").toList());
    }

    @Test
    void sendsCookiesBackByPathAndKeepsThemAcrossARestart() throws IOException {
        set(
                "127.0.0.1",
                "root=\"a b\"; Path=/",
                "dir=1",
                "safe=1; Secure; Path=/",
                "old=1; Expires=Thu, 01-Jan-1970 00:00:01 GMT");
        restart();

        assertThat(sentTo("127.0.0.1", "/dir/x")).isEqualTo("dir=1; root=\"a b\"");
        assertThat(sentTo("127.0.0.1", "/directory")).isEqualTo("root=\"a b\"");
        set("127.0.0.1", "root=; Max-Age=0; Path=/", "dir=2; Max-Age=99999999999999999999; Expires=never");
        assertThat(sentTo("127.0.0.1", "/dir/x")).isEqualTo("dir=2");
    }

    @Test
    void keepsCookiesWithinTheirRegistrableDomain() throws IOException {
        pin("www.shop.co.uk", "img.shop.co.uk", "other.co.uk");
        set(
                "www.shop.co.uk",
                "host=1",
                "site=1; Domain=.Shop.co.uk",
                "suffix=1; Domain=co.uk",
                "foreign=1; Domain=other.co.uk");

        assertThat(sentTo("www.shop.co.uk", "/dir/")).isEqualTo("host=1; site=1");
        assertThat(sentTo("img.shop.co.uk", "/dir/")).isEqualTo("site=1");
        assertThat(sentTo("other.co.uk", "/dir/")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "a.b.example.org, example.org",
        "a.b.test, b.test",
        "intranet, intranet",
        "me.github.io, me.github.io",
        "github.io, github.io",
        "www.example.org., example.org.",
        "www.xn--bcher-kva.xn--p1ai, xn--bcher-kva.xn--p1ai",
        "10.1.2.3, 10.1.2.3"
    })
    void findsTheSiteOfAHost(String host, String expected) {
        assertThat(Sites.of(WebUrl.parse("http://" + host))).isEqualTo(expected);
    }

    @Test
    void boundsAFlood() throws IOException {
        Visit many = set(
                "127.0.0.1",
                IntStream.range(0, 3000).mapToObj(i -> "c" + i + "=1").toArray(String[]::new));
        assertThat(many.annotations()).contains("cookieLimit");
        assertThat(sentTo("127.0.0.1", "/dir/").split("; ")).hasSize(180).endsWith("c2999=1");

        set(
                "127.0.0.1",
                IntStream.range(0, 50)
                        .mapToObj(i -> "big" + i + "=" + "x".repeat(4000))
                        .toArray(String[]::new));
        assertThat(sentTo("127.0.0.1", "/dir/")).hasSizeBetween(60_000, 65_536);
    }

    @Test
    void importsABrowsersFileAsSecrets() throws IOException {
        pin("www.club.test");
        Files.writeString(folder.resolve("cookies.txt"), "\ufeff" + """
                # Netscape HTTP Cookie File

                #HttpOnly_.club.test\tTRUE\t/\tFALSE\t0\tsid\timported-1
                www.club.test FALSE / FALSE 99999999999.5 empty
                club.test\tFALSE\t/\tFALSE\t0\tparent\tx
                .club.test\tTRUE\t/\tFALSE\t1\texpired\tx
                """.replace("\n", "\r\n"));
        job.set("cookies.file", "cookies.txt");

        assertThat(sentTo("www.club.test", "/")).isEqualTo("sid=imported-1; empty=");
        set("www.club.test", "sid=rotated-2; Domain=club.test; Path=/");
        assertThat(sentTo("www.club.test", "/")).contains("sid=rotated-2");
        assertThat(archived())
                .doesNotContain("imported-1", "rotated-2")
                .contains("Set-Cookie: sid=********; Domain=club.test");
        assertThat(job.store("cookies.v1").get("club.test")).isEmpty();
    }

    @Test
    void namesABadLineWithoutQuotingIt() throws IOException {
        Files.writeString(folder.resolve("cookies.txt"), "# cookies\nsid=hush\n");

        assertThat(new HttpFetcher()
                        .check(job.set("cookies.file", "cookies.txt").settings(), folder))
                .singleElement()
                .asString()
                .startsWith("cookies.file: line 2 of")
                .doesNotContain("hush");
    }
}
