package org.harrow.api.url;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebUrlTest {
    private static final WebUrl PAGE = WebUrl.parse("https://example.org/a/b/page?x=1/2#top");

    @ParameterizedTest
    @CsvSource(delimiterString = "->", textBlock = """
            next                      -> https://example.org/a/b/next
            ../up/./x/..              -> https://example.org/a/up/
            ../../../../i.png         -> https://example.org/i.png
            ..\\docs\\one.html        -> https://example.org/a/docs/one.html
            /x/%2E%2e/.hidden//y      -> https://example.org/.hidden//y
            ?page=2                   -> https://example.org/a/b/page?page=2
            '#end'                    -> https://example.org/a/b/page?x=1/2#end
            ''                        -> https://example.org/a/b/page?x=1/2
            //Other.EXAMPLE:443?q     -> https://other.example/?q
            https:sibling             -> https://example.org/a/b/sibling
            http:other.example        -> http://other.example/
            /caf é/[1]|50%?é {}       -> https://example.org/caf%20%C3%A9/[1]|50%?%C3%A9%20{}
            //bücher.example          -> https://xn--bcher-kva.example/
            //0x7f.1:08080            -> https://127.0.0.1:8080/
            //[2001:DB8:0:0:1:0:0:1]  -> https://[2001:db8::1:0:0:1]/
            //[::ffff:192.0.2.1]      -> https://[::ffff:c000:201]/
            MAILTO:a b@example.org    -> mailto:a%20b@example.org
            """)
    void resolvesLikeABrowser(String reference, String expected) {
        assertThat(PAGE.resolve(reference).href()).isEqualTo(expected);
    }

    @Test
    void hasParts() {
        WebUrl url = WebUrl.parse("https://ann:p%40ss@example.org:8443/a?b#c");

        assertThat(url.scheme()).isEqualTo("https");
        assertThat(url.username()).isEqualTo("ann");
        assertThat(url.password()).isEqualTo("p%40ss");
        assertThat(url.authority()).isEqualTo("example.org:8443");
        assertThat(url.origin()).isEqualTo("https://example.org:8443");
        assertThat(url.requestTarget()).isEqualTo("/a?b");
        assertThat(url.fragment()).contains("c");
        assertThat(url.withoutFragment().href()).isEqualTo("https://ann:p%40ss@example.org:8443/a?b");
        assertThat(url).isNotEqualTo(WebUrl.parse(url.toString()));
        assertThat(PAGE.port()).isEqualTo(443);
        assertThat(PAGE.hasIpHost()).isFalse();
        assertThat(PAGE.href()).isSameAs(PAGE.toString());
        assertThat(WebUrl.parse("dns:Example.org").host()).isEqualTo("example.org");
    }

    @Test
    void writesOnlyTheQueryInTheDocumentsEncoding() {
        assertThat(PAGE.resolve("/é?é中#é", Charset.forName("windows-1252")).href())
                .isEqualTo("https://example.org/%C3%A9?%E9%26%2320013%3B#%C3%A9");
        assertThat(PAGE.resolve("?é", UTF_16LE).query()).contains("%C3%A9");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", textBlock = """
            example.org                 -> http://example.org/
            '\u00a0 HTTP://Example.org ' -> http://example.org/
            localhost:8080/x            -> http://localhost:8080/x
            example.org:8080            -> http://example.org:8080/
            //example.org/x             -> http://example.org/x
            [::1]:81                    -> http://[::1]:81/
            example.org/?u=http://b/    -> http://example.org/?u=http://b/
            """)
    void readsWhatPeopleType(String typed, String expected) {
        assertThat(WebUrl.parseTyped(typed).href()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", textBlock = """
            ''                   -> no host
            /about               -> no host
            ftp://example.org/   -> only http and https
            http//example.org    -> colon is missing
            two words            -> host is not
            example.org:99999    -> port
            """)
    void saysWhyTypedTextIsNoUrl(String typed, String reason) {
        assertThatThrownBy(() -> WebUrl.parseTyped(typed))
                .isInstanceOf(InvalidUrlException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://ann:hunter2@exa mple/", "http://ann:hunter2/x@example/", "ann:hunter2@example.org"})
    void keepsPasswordsOutOfErrors(String typed) {
        assertThatThrownBy(() -> WebUrl.parseTyped(typed))
                .isInstanceOf(InvalidUrlException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://ann:hunter2@example.org/", "ftp://ann:hunter2@example.org/"})
    void keepsPasswordsOutOfItsText(String href) {
        assertThat(WebUrl.parse(href).toString()).isEqualTo(href.replace("ann:hunter2@", ""));
        assertThat(WebUrl.parse(href).href()).isEqualTo(href);
    }

    @Test
    void refusesWhatIsTooLongBeforeOrAfterEncoding() {
        assertThatThrownBy(() -> PAGE.resolve("a".repeat(1_000_000)))
                .hasMessageContaining("longer than 32768")
                .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(300));
        assertThatThrownBy(() -> PAGE.resolve("é".repeat(10_000))).hasMessageContaining("longer than");
        assertThat(WebUrl.tryParse("http://" + "é".repeat(10_000))).isEmpty();
    }
}
