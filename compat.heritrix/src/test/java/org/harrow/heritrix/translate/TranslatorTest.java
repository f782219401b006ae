package org.harrow.heritrix.translate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.spi.JobFormat.Translation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslatorTest {
    private static final String CONTACT = "https://example.org/contact";

    @Test
    void keepsHeritrixsDefaults() throws IOException {
        Translation job = translate("", "");

        assertThat(job.problems()).isEmpty();
        assertThat(job.startsPaused()).isTrue();
        assertThat(job.values())
                .containsEntry("politeness.min-delay", "3000ms")
                .containsEntry("tls.verify", "false")
                .containsEntry("seeds.file", List.of("seeds.txt"));
        assertThat(job.values().get("scope.rules"))
                .isEqualTo(List.of(
                        "reject",
                        "seed-prefixes",
                        "too-many-hops",
                        "transclusion",
                        "rejected-prefixes",
                        "repeating-path",
                        "path-depth",
                        "prerequisites",
                        "schemes",
                        "max-redirects",
                        "exclude"));
    }

    @Test
    void overridesBeatPropertiesAndKeepTheirLines() throws IOException {
        Translation job = translate(
                "crawlLimiter.maxTimeSeconds = 60\nscope.rules[2].maxHops: 3\nseeds.textSource.path=other.txt\nwarcWriter.poolMaxActive=2",
                """
                <bean class="org.springframework.beans.factory.config.PropertyOverrideConfigurer">
                  <property name="properties"><props><prop key="crawlController.pauseAtStart"> false </prop></props></property>
                </bean>""");

        assertThat(job.values())
                .containsEntry("limits.max-time", "60s")
                .containsEntry("rules.too-many-hops.max-hops", "3")
                .containsEntry("seeds.file", List.of("other.txt"));
        assertThat(job.lines()).containsEntry("contact", 7).containsEntry("limits.max-time", 8);
        assertThat(job.notes()).containsExactly("job.cxml:11: warcWriter.poolMaxActive: ignored");
        assertThat(job.startsPaused()).isFalse();
    }

    @Test
    void readsPrefixesAndNegatedRules() throws IOException {
        Translation job = translate("scope.rules[4].surtsSourceFile=surts.txt", """
                <bean id="not" class="org.archive.modules.deciderules.NotMatchesListRegexDecideRule">
                  <property name="regexList"><list><value>a.*</value></list></property>
                  <property name="listLogicalOr" value="false"/>
                </bean>
                <bean class="org.springframework.beans.factory.config.PropertyOverrideConfigurer">
                  <property name="properties"><map><entry key="extractorCss.shouldProcessRule" value-ref="not"/></map></property>
                </bean>""");

        assertThat(job.values().get("scope.rules").toString())
                .contains(
                        "rejected-prefixes, {rule=surt-prefixed, prefixes=[http://(org,, b.test/c/], decision=reject}");
        assertThat(job.values().get("services.rules"))
                .hasToString(
                        "{extract-css=[{rule=matches-list-regex, regexes=[a.*], all=true, not=true, decision=accept}]}");
    }

    @ParameterizedTest
    @CsvSource({
        "disposition.maxPerHostBandwidthUsageKbSec=9, disposition.maxPerHostBandwidthUsageKbSec: any value but",
        "warcWriter.compress=false, warcWriter.compress: any value but",
        "disposition.minDelay=1, disposition.minDelay: this property",
        "disposition.minDelayMs=soon, is not a whole number",
        "absent.x=1, there is no bean 'absent'",
        "scope.rules[1].alsoCheckVia=true, SurtPrefixedDecideRule.alsoCheckVia",
        "scope.rules[2].decision=maybe, must be ACCEPT",
        "preconditions.enabled=false, PreconditionEnforcer",
        "metadata.operatorContactUrl=ENTER, metadata.operatorContactUrl"
    })
    void namesWhatItCannotTranslate(String override, String words) throws IOException {
        assertThat(translate(override, "").problems())
                .singleElement()
                .asString()
                .startsWith("job.cxml:")
                .contains(words);
    }

    @Test
    void refusesStrangeBeansButNotIdleOnes() throws IOException {
        Translation job = translate("", """
                <bean id="ftp" class="org.archive.modules.fetcher.FetchFTP"/>
                <bean id="idle" class="org.archive.modules.fetcher.FetchWhois"/>
                <bean id="own" class="com.example.CrawlController"/>
                <import resource="more.xml"/>
                <bean class="org.archive.modules.FetchChain"><property name="processors"><list><ref bean="ftp"/></list></property></bean>""");

        assertThat(job.problems()).hasSize(3);
        assertThat(job.problems().toString()).contains("<import>", "own: com.example.CrawlController", "FetchFTP");
    }

    @Test
    void expandsNoEntity(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "text");
        String document = "<!DOCTYPE beans [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>\n<beans>&e;</beans>";

        assertThatThrownBy(() -> Translator.translate("job.cxml", document.getBytes(UTF_8), _ -> ""))
                .hasMessageStartingWith("job.cxml:2: not valid XML");
    }

    /** The file that {@code create} writes, with more overrides and beans. */
    private static Translation translate(String overrides, String beans) throws IOException {
        try (InputStream in = Translator.class.getResourceAsStream("../rest/new-job.xml")) {
            String text = new String(in.readAllBytes(), UTF_8)
                    .replace("YOUR_CONTACT_PAGE", CONTACT + "\n" + overrides)
                    .replace("</beans>", beans + "</beans>");
            return Translator.translate(
                    "job.cxml", text.getBytes(UTF_8), _ -> "# note\r\n+http://(org,\r\nb.test/c/ words\r\n");
        }
    }
}
