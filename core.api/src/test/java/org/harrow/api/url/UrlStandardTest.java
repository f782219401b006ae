package org.harrow.api.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The http and https cases of web-platform-tests' urltestdata.json, where a copy lies beside the project. */
class UrlStandardTest {
    private static final Path CASES = Path.of("../../shared/url-tests/urltestdata.json");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:");
    private static final Pattern HTTP = Pattern.compile("(?i)https?:");

    @TestFactory
    Stream<DynamicTest> webPlatformTests() {
        assumeTrue(Files.exists(CASES), "no copy of urltestdata.json");
        List<JsonNode> cases = new JsonMapper()
                .readTree(CASES)
                .valueStream()
                .filter(test -> test.isObject() && concernsHttp(test))
                .toList();
        assertThat(cases).hasSizeGreaterThanOrEqualTo(445);
        return cases.stream().map(test -> DynamicTest.dynamicTest("<" + text(test, "input") + ">", () -> check(test)));
    }

    private static boolean concernsHttp(JsonNode test) {
        if (!test.has("failure")) {
            return HTTP.matcher(text(test, "protocol")).matches();
        }
        String input = text(test, "input").trim().replaceAll("[\t\n\r]", "");
        return HTTP.matcher(SCHEME.matcher(input).lookingAt() ? input : text(test, "base"))
                .lookingAt();
    }

    private static void check(JsonNode test) {
        if (test.has("failure")) {
            assertThatThrownBy(() -> parse(test)).isInstanceOf(InvalidUrlException.class);
            return;
        }
        WebUrl url = parse(test);
        assertThat(url.href()).isEqualTo(text(test, "href"));
        assertThat(url.scheme() + ":").isEqualTo(text(test, "protocol"));
        assertThat(url.username()).isEqualTo(text(test, "username"));
        assertThat(url.password()).isEqualTo(text(test, "password"));
        assertThat(url.authority()).isEqualTo(text(test, "host"));
        assertThat(url.host()).isEqualTo(text(test, "hostname"));
        assertThat(url.path()).isEqualTo(text(test, "pathname"));
        assertThat(introduced("?", url.query())).isEqualTo(text(test, "search"));
        assertThat(introduced("#", url.fragment())).isEqualTo(text(test, "hash"));
        if (test.has("origin")) {
            assertThat(url.origin()).isEqualTo(text(test, "origin"));
        }
    }

    private static WebUrl parse(JsonNode test) {
        String input = text(test, "input");
        String base = text(test, "base");
        return base.isEmpty() ? WebUrl.parse(input) : WebUrl.parse(base).resolve(input);
    }

    private static String introduced(String delimiter, Optional<String> part) {
        return part.filter(text -> !text.isEmpty()).map(delimiter::concat).orElse("");
    }

    private static String text(JsonNode test, String field) {
        return test.hasNonNull(field) ? test.get(field).asString() : "";
    }
}
