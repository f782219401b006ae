package org.harrow.itest.heritrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.heritrix.StockJob.NO_DELAY;
import static org.harrow.itest.heritrix.StockJob.crawl;
import static org.harrow.itest.heritrix.StockJob.stock;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Heritrix's rule classes, each in a real crawl. */
class DecideRulesIT {
    private static final String ALL = "/ /a /b.gif /x/x/x/y /gone /long /far";

    /**
     * A class with its properties, and the URLs that it accepts. Each has a site of its own, and chooses for it a sheet
     * that marks the requests with a header.
     */
    private static final String BEFORE_THE_FETCH = """
            Accept                  |                                     | ALL
            SeedAccept              |                                     | /
            HasVia                  |                                     | /a /b.gif /x/x/x/y /gone /long /far
            MatchesRegex            | regex=.*/[ab].*                     | /a /b.gif
            NotMatchesRegex         | regex=.*/[ab].*                     | / /x/x/x/y /gone /long /far
            MatchesListRegex        | regexList=[.*g.*,.*one]             | /b.gif /gone /long
            MatchesListRegex        | regexList=[.*g.*,.*one] listLogicalOr=false | /gone
            NotMatchesListRegex     | regexList=[.*g.*,.*a.*]             | / /x/x/x/y
            HopsPathMatchesRegex    | regex=.*E                           | /b.gif
            ClassKeyMatchesRegex    | regex=127.*                         | ALL
            MatchesFilePattern      | usePreset=IMAGES                    | /b.gif
            MatchesFilePattern      | usePreset=CUSTOM regex=.*far        | /far
            NotMatchesFilePattern   |                                     | / /a /x/x/x/y /gone /long /far
            ViaSurtPrefixed         | surtPrefixes=[SURT/a]               | /far
            SourceSeed              | sourceSeeds=[SITE/]                 | ALL
            IpAddressSet            | ipAddresses=[127.0.0.1]             | ALL
            surt.SurtPrefixed       | seedsAsSurtPrefixes=false surtsSource={+SURT/x/}  | /x/x/x/y
            surt.NotSurtPrefixed    | seedsAsSurtPrefixes=false surtsSource={SITE/x/}   | / /a /b.gif /gone /long /far
            TooManyHops             | maxHops=1 decision=ACCEPT           | /far
            Transclusion            |                                     | /b.gif
            PathologicalPath        | maxRepetitions=2 decision=ACCEPT    | /x/x/x/y
            TooManyPathSegments     | maxPathDepth=3 decision=ACCEPT      | /x/x/x/y
            HopCrossesAssignmentLevelDomain |                             |
            """;

    /** These follow one another as the writer's rule, each for the URL that is named. */
    private static final String AFTER_THE_FETCH = """
            FetchStatus                | statusCodes=[404,410] decision=REJECT              | /404
            MatchesStatusCode          | lowerBound=401 upperBound=403 decision=REJECT      | /403
            NotMatchesStatusCode       | lowerBound=1 upperBound=499 decision=REJECT        | /500
            FetchStatusMatchesRegex    | regex=20[2-9] decision=REJECT                      | /202
            ContentTypeMatchesRegex    | regex=video/.* decision=REJECT                     | /video
            ContentTypeNotMatchesRegex | regex=[tv].* decision=REJECT                       | /audio
            ResourceLongerThan         | contentLengthThreshold=5000 decision=REJECT        | /long
            """;

    private record Case(String type, String properties, List<String> targets) {
        static List<Case> of(String table) {
            return table.replace("| ALL", "| " + ALL)
                    .lines()
                    .map(line -> line.split("\\|", -1))
                    .map(cells -> new Case(cells[0].strip(), cells[1], words(cells[2])))
                    .toList();
        }

        String bean() {
            return "<bean class='org.archive.modules.deciderules." + type + "DecideRule'>"
                    + words(properties).stream().map(Case::property).collect(Collectors.joining()) + "</bean>";
        }

        private static String property(String written) {
            String[] parts = written.split("=", 2);
            String inner = parts[1].substring(1, Math.max(1, parts[1].length() - 1));
            String value = "<value>" + parts[1] + "</value>";
            if (parts[1].matches("\\[.*]")) {
                value = "<list><value>" + inner.replace(",", "</value><value>") + "</value></list>";
            } else if (parts[1].startsWith("{")) {
                value = "<bean class='org.archive.spring.ConfigString'><property name='value' value='" + inner
                        + "'/></bean>";
            }
            return "<property name='" + parts[0] + "'>" + value + "</property>";
        }

        private static List<String> words(String text) {
            return Stream.of(text.split(" ", -1))
                    .filter(word -> !word.isEmpty())
                    .toList();
        }
    }

    @Test
    void eachRuleChoosesWhatItDoesInHeritrix(@TempDir Path folder) throws IOException {
        List<Case> cases = Case.of(BEFORE_THE_FETCH);
        List<Site> sites = new ArrayList<>();
        try {
            StringBuilder beans = new StringBuilder("""
                    <bean id="marked" class="org.archive.spring.Sheet"><property name="map"><map>
                     <entry key="fetchHttp.acceptHeaders"><list><value>X-Marked: yes</value></list></entry>
                    </map></property></bean>""");
            for (Case rule : cases) {
                Site site = Site.plain()
                        .html(
                                "/",
                                "<img src=/b.gif><a href=/a></a><a href=/x/x/x/y></a><a href=/gone></a><a href=/long></a>")
                        .page("/a", "/far");
                sites.add(site);
                beans.append(association(rule, site));
            }
            String seeds = sites.stream().map(site -> site.url("/")).collect(Collectors.joining("\n"));
            crawl(folder, stock(seeds, NO_DELAY + "scope.rules[6].maxRepetitions=9", beans.toString()));

            assertThat(cases)
                    .zipSatisfy(
                            sites,
                            (rule, site) -> assertThat(site.requests())
                                    .filteredOn(request -> request.headers().containsKey("X-Marked"))
                                    .extracting(Site.Request::target)
                                    .filteredOn(Case.words(ALL)::contains)
                                    .as(rule.toString())
                                    .containsExactlyInAnyOrderElementsOf(rule.targets));
        } finally {
            sites.forEach(Site::close);
        }
    }

    @Test
    void rulesAboutTheResponseKeepItFromTheWriter(@TempDir Path folder) throws IOException {
        List<Case> cases = Case.of(AFTER_THE_FETCH);
        String[] rejected = cases.stream().map(rule -> rule.targets.getFirst()).toArray(String[]::new);
        try (Site site = Site.plain()
                .page("/", rejected)
                .route("/video", Reply.of("video/mp4", "moving"))
                .route("/audio", Reply.of("audio/ogg", "sounding"))
                .route("/long", Reply.of("text/plain", "x".repeat(5_001)))) {
            Stream.of(404, 403, 500, 202)
                    .forEach(code -> site.route("/" + code, Reply.html("text").withStatus(code)));
            String beans = """
                    <bean id="stored" class="org.archive.modules.deciderules.DecideRuleSequence">
                     <property name="rules"><list>%s</list></property>
                    </bean>
                    <bean class="org.springframework.beans.factory.config.PropertyOverrideConfigurer">
                     <property name="properties"><map><entry key="warcWriter.shouldProcessRule" value-ref="stored"/></map></property>
                    </bean>""".formatted(cases.stream().map(Case::bean).collect(Collectors.joining()));

            Archive archive = crawl(folder, stock(site.url("/"), NO_DELAY, beans));

            assertThat(site.requested()).contains(rejected);
            assertThat(archive.capturedUrls())
                    .contains(site.url("/"))
                    .doesNotContainAnyElementsOf(
                            Stream.of(rejected).map(site::url).toList());
        }
    }

    /** The rule, kept to its own site by one that rejects all others. */
    private static String association(Case rule, Site site) {
        String elsewhere = new Case("NotMatchesRegex", "regex=SITE/.* decision=REJECT", List.of()).bean();
        return """
                <bean class="org.archive.crawler.spring.DecideRuledSheetAssociation">
                 <property name="targetSheetNames"><list><value>marked</value></list></property>
                 <property name="rules"><bean class="org.archive.modules.deciderules.DecideRuleSequence">
                  <property name="rules"><list>%s</list></property>
                 </bean></property>
                </bean>""".formatted(rule.bean() + elsewhere)
                .replace("SITE", "http://127.0.0.1:" + site.port())
                .replace("SURT", "http://(127.0.0.1:" + site.port() + ")");
    }
}
