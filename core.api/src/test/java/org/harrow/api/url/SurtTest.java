package org.harrow.api.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurtTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://u:p@www.Example.org/A/b?C#d | http://(org,example,www,)/A/b?C | org,example,www,
            http://example.org.:8080            | http://(org,example,:8080)/     | org,example,#8080
            http://192.0.2.1:81/                | http://(192.0.2.1:81)/          | 192.0.2.1#81
            dns:www.example.org                 | dns:www.example.org             | org,example,www,
            mailto:a@example.org                | mailto:a@example.org            | default...
            """)
    void reordersTheHost(String url, String surt, String queue) {
        assertThat(Surt.of(WebUrl.parse(url))).isEqualTo(surt);
        assertThat(Surt.queueKey(WebUrl.parse(url))).isEqualTo(queue);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://www.example.org/a/b.html?c/ | http://(org,example,www,)/a/
            http://example.org/a                | http://(org,example,)/
            example.org/Shop/                   | http://(org,example,)/Shop/
            example.org:8080                    | http://(org,example,:8080)/
            example.org                         | http://(org,example,
            https://example.org                 | http://(org,example,
            http://(ORG,example,                | http://(org,example,
            https://(org,example,)/Shop         | http://(org,example,)/Shop
            """)
    void impliesPrefixes(String line, String prefix) {
        assertThat(Surt.prefixOf(line)).isEqualTo(prefix);
    }

    @Test
    void anAddressCoversItsPortsButNoLongerAddress() {
        String prefix = Surt.prefixOf("192.0.2.1");

        assertThat(Surt.covers(prefix, "http://(192.0.2.1:81)/")).isTrue();
        assertThat(Surt.covers(prefix, "http://(192.0.2.12)/")).isFalse();
        assertThat(Surt.covers("http://(org,example,)/20", "http://(org,example,)/2026"))
                .isTrue();
    }

    @Test
    @Timeout(60)
    void aLongLiteralWithALineBreakIsRefusedWithoutBacktracking() {
        String line = "http://(" + "a".repeat(1_000_000) + ")\n/";

        assertThatThrownBy(() -> Surt.prefixOf(line)).isInstanceOf(InvalidUrlException.class);
    }
}
