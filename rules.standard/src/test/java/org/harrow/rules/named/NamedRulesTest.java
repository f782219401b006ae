package org.harrow.rules.named;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.rules.Candidates.found;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.testkit.Captures;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NamedRulesTest {
    @TempDir
    Path directory;

    /** A rule, its parameter, a value that matches the visit below and one that does not. */
    static Stream<Arguments> parameters() {
        return Stream.of(
                arguments(new RegexRules.Url(), "regex", ".*/a/.*", "/a/"),
                arguments(new RegexRules.UrlList(), "regexes", List.of("x", ".*PDF"), List.of("x", "y")),
                arguments(new RegexRules.Hops(), "regex", "L+E", "L+"),
                arguments(new RegexRules.QueueKey(), "regex", "uk,co,.*", "org,.*"),
                arguments(new RegexRules.FetchStatus(), "regex", "2..", "4.."),
                arguments(new RegexRules.ContentType(), "regex", "application/pdf", "text/.*"),
                arguments(new PlaceRules.Prefixed(), "prefixes", "example.co.uk", "files.example.co.uk/b/"),
                arguments(new PlaceRules.ViaPrefixed(), "prefixes", "http://(uk,co,other,", "example.co.uk"),
                arguments(new PlaceRules.OnHosts(), "hosts", "Files.example.co.uk", "example.co.uk"),
                arguments(new PlaceRules.OnDomains(), "domains", "www.example.co.uk", "ample.co.uk"),
                arguments(new PlaceRules.FilePattern(), "preset", "misc", "images"),
                arguments(new LineageRules.SourceSeed(), "seeds", "other.co.uk", "example.co.uk"),
                arguments(new ResponseRules.StatusList(), "codes", List.of("200", "206"), "404"),
                arguments(new ResponseRules.StatusRange(), "min", "200", "201"),
                arguments(new ResponseRules.LongerThan(), "size", "4999", "5000"),
                arguments(new ResponseRules.Addresses(), "addresses", "127.0.0.1", "2001:db8::1"));
    }

    @ParameterizedTest
    @MethodSource("parameters")
    void aRuleMatchesByItsParameter(DecideRule rule, String parameter, Object matching, Object other) {
        String key = "rules." + rule.getClass().getAnnotation(Extension.class).name() + "." + parameter;

        assertThat(rule.settings()).extracting(Setting::key).contains(key);
        assertThat(rule.check(Settings.of(Map.of(key, matching)), directory)).isEmpty();
        assertThat(decide(rule, Map.of(key, matching))).isEqualTo(Decision.ACCEPT);
        assertThat(decide(rule, Map.of(key, other))).isEqualTo(Decision.NONE);
    }

    @Test
    void optionsChangeTheMatch() {
        assertThat(decide(
                        new RegexRules.UrlList(),
                        Map.of(
                                "rules.matches-list-regex.regexes",
                                List.of("x", ".*"),
                                "rules.matches-list-regex.all",
                                "true")))
                .isEqualTo(Decision.NONE);
        assertThat(decide(
                        new ResponseRules.LongerThan(),
                        Map.of(
                                "rules.resource-longer-than.size",
                                "10",
                                "rules.resource-longer-than.use-header",
                                "false")))
                .isEqualTo(Decision.NONE);
    }

    @Test
    void aMissingParameterIsNamed() {
        assertThat(new RegexRules.Url().check(Settings.of(Map.of()), directory))
                .containsExactly("rules.matches-regex.regex: the rule needs a value here");
    }

    @Test
    void lineageTellsSeedsFromLinksAndSitesFromSubdomains() {
        try (var job = new TestJob(directory)) {
            Visit seed = job.visit("http://example.co.uk/");
            Visit inside = job.visit(found("http://a.example.co.uk/", "L", "http://b.example.co.uk/"));
            Visit outside = job.visit(found("http://other.co.uk/", "L", "http://example.co.uk/"));
            List<Visit> visits = List.of(seed, inside, outside);

            assertThat(visits).filteredOn(new LineageRules.IsSeed()::matches).containsExactly(seed);
            assertThat(visits).filteredOn(new LineageRules.HasVia()::matches).containsExactly(inside, outside);
            assertThat(visits)
                    .filteredOn(new LineageRules.CrossesDomain()::matches)
                    .containsExactly(outside);
        }
    }

    private Decision decide(DecideRule rule, Map<String, Object> settings) {
        Candidate candidate = found("https://files.example.co.uk/a/b.PDF", "LLE", "http://other.co.uk/");
        try (var visit = new Visit(candidate, Settings.of(settings), directory)) {
            visit.fetched(Captures.of(200, new byte[10], "Content-Type: application/pdf; q=1", "Content-Length: 5000"));
            return rule.decide(visit);
        }
    }
}
