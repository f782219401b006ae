package org.harrow.rules.canonical;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CanonicalizersTest {
    private static final Settings DEFAULTS = Settings.of(Map.of());
    private static final String ID = "0123456789abcdef0123456789ABCDEF";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /A;jsessionid=$ID                         | /A
            /a;JSESSIONID=$ID.node1?x=1               | /a?x=1
            /a?PHPSESSID=$ID&x=1                      | /a?x=1
            /a?x=1&sid=$ID&y=2                        | /a?x=1&y=2
            /a?ASPSESSIONIDABCDEFGH=ABCDEFGHIJKLMNOPQRSTUVWX | /a
            /a?CFID=12&CFTOKEN=ab-34&x=1              | /a?x=1
            /a?                                       | /a
            /a?&x=1&                                  | /a?x=1
            /a?sid=42                                 | /a?sid=42
            /a?newsid=$ID                             | /a?newsid=$ID
            /a?cfid=12                                | /a?cfid=12
            /a?b=2&&a=1&b=?                           | /a?b=2&&a=1&b=?
            """)
    void onlySessionsAndEmptyPartsAreDroppedByDefault(String target, String expected) {
        String key = "http://www.example.org" + target.replace("$ID", ID);
        for (Canonicalizer step : List.of(new SessionIds(), new ColdFusionIds(), new QueryFixup())) {
            key = step.canonicalize(key, DEFAULTS);
        }

        assertThat(key).isEqualTo("http://www.example.org" + expected.replace("$ID", ID));
    }

    @Test
    void foldingsFold() {
        assertThat(new Foldings.Lowercase().canonicalize("http://a/B?C", DEFAULTS))
                .isEqualTo("http://a/b?c");
        assertThat(new Foldings.Www().canonicalize("https://www.a/b", DEFAULTS)).isEqualTo("https://a/b");
        assertThat(new Foldings.Www().canonicalize("https://www.a/", DEFAULTS)).isEqualTo("https://www.a/");
        assertThat(new Foldings.NumberedWww().canonicalize("http://www2.a/b", DEFAULTS))
                .isEqualTo("http://a/b");
        assertThat(new Foldings.ExtraSlashes().canonicalize("http://a//b///c?u=http://d", DEFAULTS))
                .isEqualTo("http://a/b/c?u=http://d");
    }

    @Test
    void aRewriteIsCheckedAndApplied() {
        var rewrite = new RegexRewrite();
        Settings settings = Settings.of(Map.of("rules.replace-regex.regex", "([?&])utm_\\w+=[^&]*"));
        Settings good = settings.with(Map.of("rules.replace-regex.replacement", "$1"));
        Settings bad = settings.with(Map.of("rules.replace-regex.replacement", "$2"));

        assertThat(rewrite.canonicalize("http://a/?utm_source=x", good)).isEqualTo("http://a/?");
        assertThat(rewrite.check(good, Path.of("."))).isEmpty();
        assertThat(rewrite.check(bad, Path.of("."))).singleElement().asString().contains("replacement");
        assertThat(rewrite.check(DEFAULTS, Path.of("."))).hasSize(1);
    }
}
