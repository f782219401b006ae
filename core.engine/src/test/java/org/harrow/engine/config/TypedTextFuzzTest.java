package org.harrow.engine.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.chain.BuildCheck;
import org.harrow.engine.crawl.CrawlSettings;
import org.harrow.testkit.internal.Fuzzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = Fuzzer.SECONDS, matches = ".+")
class TypedTextFuzzTest {
    private final Fuzzer urls = new Fuzzer(
            "https://user:pw@www.example.test:8443/a/../b/%2e/c;p?q=1&r=%zz#f",
            "http://[2001:db8::1.2.3.4]:80/",
            "http://0x7f.017.1/",
            "HTTP:\\\\b\u00fccher.xn--p1ai\u3002test./\ud83d\ude00?\u20ac",
            "//host/./x",
            "../a b?c",
            "dns:example.test",
            "+http://(test,example,www,:8080)/a/",
            "example.test/shop/");

    @Test
    void aParsedUrlReadsBackAsItself() {
        WebUrl base = WebUrl.parse("http://base.test/d/page?x");
        urls.run("URLs", input -> {
            WebUrl url;
            try {
                url = input.length() % 4 == 0 ? WebUrl.parseTyped(input) : base.resolve(input);
            } catch (InvalidUrlException _) {
                return;
            }
            assertThat(WebUrl.parse(url.href()).href()).isEqualTo(url.href());
            assertThat(WebUrl.parse(url.toString()).host()).isEqualTo(url.host());
            assertThat(url.href().chars().allMatch(c -> c >= ' ' && c < 0x7f)).isTrue();
            assertThat(Surt.of(url) + Surt.queueKey(url)).isNotEmpty();
        });
    }

    @Test
    void surtPrefixes() {
        urls.run("SURT prefixes", input -> orRefused(() -> Surt.covers(Surt.prefixOf(input), "http://(test,)/")));
    }

    @Test
    void quantities() {
        new Fuzzer("1h30m", "1.5 s", "250ms", "2 days", "10GB", "1.5 MiB", "1_000", "1,000,000")
                .run("quantities", input -> {
                    orRefused(() -> Quantities.formatDuration(SettingType.DURATION.parse(input)));
                    orRefused(() -> Quantities.formatSize(SettingType.SIZE.parse(input)));
                    orRefused(() -> SettingType.COUNT.parse(input));
                    orRefused(() -> SettingType.NUMBER.parse(input));
                });
    }

    @Test
    void jobFiles() {
        Catalog catalog = new Catalog(CrawlSettings.ENGINE);
        BuildCheck check = new BuildCheck(List.of(), catalog, Path.of("job"));
        new Fuzzer(
                        "contact: https://example.test/\nlimits: {max-pages: 10, max-time: 2h}\nretries:\n  park: [1m, 5m]\n",
                        "sheets:\n  - match: [example.test/shop/]\n    set: &s {politeness.min-delay: 10s}\n  - {name: a, set: *s}\n",
                        "%YAML 1.2\n---\nname: !!str \"a\\u00e9\\x41\\U0001F600\"\ndescription: |2-\n  text\n? [k]\n: ~\n",
                        "scope.rules: [default, {rule: r, decision: reject, not: true}]\nservices: {rules: {a: [b]}, use: c}\n")
                .run("job.yaml", input -> {
                    try {
                        JobConfig config = new JobConfig(YamlFile.parse("job.yaml", input), Map.of());
                        if (check.problems(config, Set.of()).isEmpty()) {
                            YamlFile.dump(GeneratedJobFile.nested(config.maskedValues(catalog)));
                        }
                    } catch (RefusedException e) {
                        assertThat(e).hasMessageContaining("job.yaml");
                    }
                });
    }

    /** A NumberFormatException's message is not one for an operator. */
    private static void orRefused(Runnable parse) {
        try {
            parse.run();
        } catch (IllegalArgumentException e) {
            if (e instanceof NumberFormatException) {
                throw e;
            }
        }
    }
}
