package org.harrow.rules.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.rules.Candidates.found;
import static org.harrow.rules.Candidates.seed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.rules.traps.RepeatingPathRule;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultScopeTest {
    private static final String HOME = "http://example.org/";

    private TestJob job;
    private SeedPrefixesRule seeds;
    private DefaultRules rules;

    @BeforeEach
    void createJob(@TempDir Path directory) throws IOException {
        job = new TestJob(directory);
        startRules();
    }

    @AfterEach
    void closeJob() {
        job.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prefix | https://example.org/a/b.html   | http://www.example.org/a/c/d    | true
            prefix | https://www.example.org/a/     | https://example.org/a/?q        | true
            prefix | https://example.org/a/b.html   | https://example.org/b.html      | false
            prefix | https://example.org/a/         | https://example.org/A/          | false
            prefix | https://example.org/           | https://blog.example.org/       | false
            prefix | https://example.org/           | https://example.org:8443/       | false
            prefix | http://www.example.org:81/     | http://example.org:81/x         | true
            prefix | http://192.0.2.1/              | http://192.0.2.12/              | false
            page   | https://example.org/a?x=1      | http://www.example.org/a?x=1    | true
            page   | https://example.org/a?x=1      | https://example.org/a?x=12      | false
            page   | https://example.org/           | https://example.org/a           | false
            host   | https://example.org/a/b.html   | https://example.org/c           | true
            host   | https://example.org/a/b.html   | https://blog.example.org/       | false
            domain | https://www.example.org/a/     | https://x.blog.example.org:81/  | true
            domain | https://www.example.test/      | https://blog.example.test/      | true
            domain | https://example.org/           | https://example.organic/        | false
            domain | https://example.org/           | https://my-example.org/         | false
            domain | https://www.gov.uk/            | https://council.gov.uk/         | false
            domain | https://gov.uk/                | https://council.gov.uk/         | true
            domain | http://[2001:db8::1]/a/        | http://[2001:db8::1]/b          | true
            """)
    void aSeedBringsWhatItsTypeSays(String type, String seed, String link, boolean expected) {
        job.set("scope.type", type);
        add(seed);

        assertThat(acceptsLink(link)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prefix | old.example/       | new.example/                 | new.example/about         | x.new.example/
            prefix | old.example/       | new.example/index.php?a=b    | new.example/about         | x.new.example/
            prefix | old.example/       | host.example/club            | host.example/club/news    | host.example/club-2
            prefix | old.example/       | host.example/club?from=old   | host.example/club?p=2     | host.example/other
            host   | old.example/       | host.example/club/index.html | host.example/club/a.html  | host.example/other
            prefix | old.example/       | host.example/user.php?id=7   | host.example/user.php?id=7 | host.example/user.php?id=8
            prefix | club.host.example/ | host.example/signup          | host.example/signup       | host.example/other
            prefix | host.example/club/ | host.example/club            | host.example/club/news    | host.example/other
            prefix | site.example/a/    | site.example/b/page          | site.example/b/other      | site.example/c/
            prefix | site.example/      | en.site.example/Front        | en.site.example/Other     | de.site.example/
            domain | old.example/       | www.new.example/             | blog.new.example/         | other.example/
            domain | old.example/       | host.example/club            | host.example/club/news    | a.host.example/
            domain | old.example/       | www.gov.uk/                  | www.gov.uk/tax            | council.gov.uk/
            domain | club.github.io/    | github.io/                   | github.io/about           | other.github.io/
            page   | old.example/       | new.example/                 | new.example/              | new.example/about
            """)
    void aSeedsRedirectBringsNoMoreThanItsOwn(String type, String seed, String target, String inside, String outside) {
        job.set("scope.type", type);
        add("http://" + seed);
        assertThat(accepts(found("https://" + target, "R", "http://" + seed))).isTrue();
        seeds.seedRedirected(seed("http://" + seed), WebUrl.parse("https://" + target), job.settings());

        assertThat(acceptsLink("https://" + inside)).isTrue();
        assertThat(acceptsLink("https://" + outside)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            L        | page     | false
            LE       | frame    | true
            LEREEE   | font     | true
            LEEEEE   | font     | false
            LEL      | page     | false
            LR       | page     | true
            LRE      | a.png    | true
            LX       | a.PNG?v2 | true
            LX       | a.html   | false
            LX       | a.pdf    | false
            PE       | a.png    | false
            PMM      | page     | false
            LP       | login    | true
            """)
    void onlyWhatAPageNeedsLeavesTheSite(String hops, String path, boolean expected) {
        add(HOME);

        assertThat(accepts(found("http://cdn.example/" + path, hops, "http://other.example/")))
                .isEqualTo(expected);
    }

    @Test
    void aPageInScopeHasItsEmbedsHoweverItWasReached() {
        add(HOME);

        assertThat(accepts(found("http://cdn.example/a.png", "XXXXE", HOME + "page")))
                .isTrue();
    }

    @Test
    void sitemapsAreTakenForHostsInScopeOnly() {
        add(HOME + "docs/");
        job.set("scope.type", "page");
        add("http://single.example/");

        assertThat(acceptsSitemap(HOME + "map.xml", "PM", HOME + "robots.txt")).isTrue();
        assertThat(acceptsSitemap("http://cdn.example/map.xml", "PM", HOME + "robots.txt"))
                .isTrue();
        assertThat(acceptsSitemap("http://cdn.example/2.xml", "PMM", "http://cdn.example/map.xml"))
                .isTrue();
        assertThat(acceptsSitemap("http://cdn.example/7.xml", "PMMMMMM", "http://cdn.example/6.xml"))
                .isFalse();
        assertThat(acceptsSitemap("http://cdn.example/map.xml", "PMMEPM", "http://cdn.example/robots.txt"))
                .isFalse();
        assertThat(acceptsSitemap("http://single.example/map.xml", "PM", "http://single.example/robots.txt"))
                .isFalse();
    }

    @Test
    void linkedDocumentsAreAnOptionForOneHop() {
        add(HOME);
        assertThat(acceptsLink("http://other.example/report.pdf")).isFalse();
        job.set("scope.linked-documents", "true");

        assertThat(acceptsLink("http://other.example/report.pdf")).isTrue();
        assertThat(acceptsLink("http://other.example/report.html")).isFalse();
        assertThat(accepts(found("http://other.example/b.pdf", "LL", "http://other.example/report.pdf")))
                .isFalse();
    }

    @Test
    void theHopLimitSparesEmbedsAndRedirects() {
        add(HOME);
        assertThat(accepts(found(HOME + "a", "50000+" + "L".repeat(50), HOME))).isTrue();
        job.set("scope.max-hops", "1");

        assertThat(List.of("L", "RLR", "LEE", "EL")).allMatch(hops -> accepts(found(HOME + "a", hops, HOME)));
        assertThat(List.of("LL", "LEL", "LX", "PMM")).noneMatch(hops -> accepts(found(HOME + "a", hops, HOME)));
        assertThat(accepts(found(HOME + "a.js", "LX", HOME))).isTrue();
    }

    @Test
    void excludesBindEmbedsButNotPrerequisites() {
        add(HOME);
        job.set("scope.exclude", List.of("/ads/", "\\.txt$"));

        assertThat(accepts(found("http://cdn.example/ads/a.png", "E", HOME))).isFalse();
        assertThat(accepts(found(HOME + "robots.txt", "P", HOME))).isTrue();
        assertThat(new ExcludeRule().explain(job.visit(HOME + "ads/"))).contains("/ads/");
    }

    @Test
    void redirectsAndSchemesHaveTheirLimits() {
        assertThat(accepts(found(HOME, "L" + "R".repeat(20), HOME))).isTrue();
        assertThat(accepts(found(HOME, "L" + "R".repeat(21), HOME))).isFalse();
        assertThat(accepts(found("mailto:a@example.org", "R", HOME))).isFalse();
        assertThat(accepts(found("dns:example.org", "E", HOME))).isFalse();
        assertThat(accepts(found("dns:example.org", "P", HOME))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "a/a/b, true",
        "a/a/a, true",
        "a/a/a/, false",
        "x/a/b/a/b/a/b/c, false",
        "a/b/a/b/a/c/, true",
        "aa/a/a/, true",
        "2011/11/11/11/, true",
        "a////b, false",
        "?a/a/a/a/, true",
        "a/b/c/d/e/f/g/h/i/j/k/l/m/n/o/p/q/r/s/t, true",
        "a/b/c/d/e/f/g/h/i/j/k/l/m/n/o/p/q/r/s/t/, false"
    })
    void repeatingAndDeepPathsAreCut(String path, boolean expected) {
        add(HOME);

        assertThat(acceptsLink(HOME + path)).isEqualTo(expected);
    }

    @Test
    void onlyASitesOwnLinkThatIsReallyCutIsReportedAsATrap() throws IOException {
        DecideRule rule = job.start(new RepeatingPathRule());
        Visit own = job.visit(found(HOME + "a/a/a/", "L", HOME));

        assertThat(rule.decide(own)).isEqualTo(Decision.REJECT);
        assertThat(rule.rejectionStatus(job.visit(found("http://other.example/a/a/a/", "L", HOME))))
                .isEqualTo(Status.OUT_OF_SCOPE);
        assertThat(job.alerts()).isEmpty();
        assertThat(rule.rejectionStatus(own)).isEqualTo(Status.TRAP);
        assertThat(job.alerts()).hasSize(1);
    }

    @Test
    void directivesWidenAndNarrow() {
        add(HOME);
        for (String line : List.of("other.example", "http://(example,shop,)/Item-", "192.0.2.1", "http://(test,ab")) {
            seeds.scopeDirected(new ScopeDirective(true, Surt.prefixOf(line)));
        }
        seeds.scopeDirected(new ScopeDirective(false, Surt.prefixOf("example.org/private/")));

        assertThat(List.of("a.other.example/x", "www.shop.example/Item-7", "192.0.2.1:81/", "abc.test/"))
                .allMatch(link -> acceptsLink("https://" + link));
        assertThat(List.of("shop.example/Items", "192.0.2.12/", "www.example.org/private/x", "ac.test/"))
                .noneMatch(link -> acceptsLink("https://" + link));
    }

    @Test
    void aWithdrawnSeedTakesOnlyItsOwnScopeAlong() {
        WebUrl target = WebUrl.parse("http://host.example/club");
        add(HOME);
        add(HOME + "kept/");
        seeds.seedRedirected(seed(HOME), target, job.settings());
        assertThat(acceptsLink(HOME + "a")).isTrue();

        job.set("scope.type", "page");
        seeds.seedWithdrawn(seed(HOME), WebUrl.parse(HOME), job.settings());
        seeds.seedWithdrawn(seed(HOME), target, job.settings());
        job.set("scope.type", "prefix");
        add(HOME + "kept/");

        assertThat(acceptsLink(HOME + "a")).isFalse();
        assertThat(acceptsLink(target + "/news")).isFalse();
        assertThat(acceptsLink(HOME + "kept/a")).isTrue();
    }

    @Test
    void aLateSeedCountsAndSurvivesARestart() throws IOException {
        add("http://first.example/");
        assertThat(acceptsLink(HOME + "a")).isFalse();
        add(HOME);
        assertThat(acceptsLink(HOME + "a")).isTrue();

        job.close();
        startRules();

        assertThat(acceptsLink(HOME + "a")).isTrue();
    }

    @Test
    void moreSeedsThanTheCacheHoldsAreAllInScope() {
        IntStream.range(0, 80_000).forEach(n -> add("http://h" + n % 40_000 + ".example/" + n + "/"));

        for (int n = 0; n < 80_000; n += 97) {
            assertThat(acceptsLink("http://h" + n % 40_000 + ".example/" + n + "/a"))
                    .isTrue();
            assertThat(acceptsLink("http://h" + n % 40_000 + ".example/" + (n + 1) + "/a"))
                    .isFalse();
        }
    }

    private void startRules() throws IOException {
        rules = DefaultRules.start(job);
        seeds = rules.seeds();
    }

    private void add(String url) {
        seeds.seedAdded(seed(url), job.settings());
    }

    private boolean acceptsLink(String url) {
        return accepts(found(url, "L", HOME));
    }

    private boolean acceptsSitemap(String url, String hops, String via) {
        return accepts(found(url, hops, via).with(Attribute.SITEMAP, true));
    }

    private boolean accepts(Candidate candidate) {
        return rules.accepts(candidate);
    }
}
