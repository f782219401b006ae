package org.harrow.api.url;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WebUrlPropertiesTest {
    private static final List<String> PIECES = List.of(
            "http:",
            "https://",
            "ftp:",
            "dns:",
            "//",
            "/",
            "/",
            "\\",
            ".",
            "..",
            "../",
            "%2e",
            "%",
            "?",
            "#",
            "@",
            ":",
            "[",
            "]",
            "::",
            "1",
            "0x",
            "80",
            "a",
            "B",
            "example.org",
            " ",
            "\t",
            "\0",
            "é",
            "\ud83d",
            "😀",
            "。");

    private final Random random = new Random(1996);

    @Test
    void anyTextIsRefusedOrGivesAUrlThatParsesToItself() {
        WebUrl base = WebUrl.parse("http://u:p@example.org:81/a/b?c#d");
        int accepted = 0;
        for (int i = 0; i < 30_000; i++) {
            String reference = joined(PIECES, "");
            WebUrl url;
            try {
                url = base.resolve(reference);
            } catch (InvalidUrlException e) {
                assertThat(e.getMessage()).doesNotContain("\0", "\t");
                continue;
            }
            accepted++;
            assertThat(url.href()).as(reference).matches("[!-~]+");
            assertThat(WebUrl.parse(url.href())).as(reference).isEqualTo(url);
            assertThat(Surt.queueKey(url)).isNotEmpty();
            if (url.isHttp()) {
                assertThat(url.origin() + url.requestTarget())
                        .isEqualTo(url.withoutFragment().toString());
                assertThat(Surt.of(url)).startsWith(Surt.prefixOf(url.href()));
            }
        }
        assertThat(accepted).isGreaterThan(20_000);
    }

    @Test
    void tidyRelativePathsResolveAsTheJdkResolvesThem() {
        String base = "http://example.org/1/2/3/4/5/6/7/8/page";
        for (int i = 0; i < 5_000; i++) {
            String reference = joined(List.of("a", "b.html", ".", "..", ".x", "..."), "/");
            assertThat(WebUrl.parse(base).resolve(reference).href())
                    .isEqualTo(URI.create(base).resolve(reference).toString());
        }
    }

    private String joined(List<String> pieces, String separator) {
        return random.ints(1 + random.nextInt(8), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining(separator));
    }
}
