package org.harrow.engine.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.engine.crawl.CrawlSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigCheckTest {
    private static final Setting<Secret> PASSWORD = Setting.of("login.password", SettingType.SECRET, "", "");
    private static final Catalog CATALOG = new Catalog(
            Stream.concat(CrawlSettings.ENGINE.stream(), Stream.of(PASSWORD)).toList());

    @TempDir
    Path folder;

    @Test
    void reportsEveryProblemWithItsLineAndTheNearestName() {
        assertThat(problems("""
                limits:
                  max-page: 10
                  max-time: soon
                min-delay: 3s
                sheets:
                  - match: [example.org/]
                    set:
                      politeness: {min-dalay: 1s}
                      limits.max-pages: 1
                politeness: 5
                """))
                .satisfiesExactly(
                        problem -> assertThat(problem)
                                .startsWith("job.yaml:2: ")
                                .endsWith("did you mean 'limits.max-pages'?"),
                        problem ->
                                assertThat(problem).startsWith("job.yaml:3: limits.max-time: 'soon' is not a duration"),
                        problem ->
                                assertThat(problem).startsWith("job.yaml:4: ").endsWith("'politeness.min-delay'?"),
                        problem ->
                                assertThat(problem).startsWith("job.yaml:8: ").endsWith("'politeness.min-delay'?"),
                        problem ->
                                assertThat(problem).startsWith("job.yaml:9: ").endsWith("a sheet cannot set it"),
                        problem -> assertThat(problem).startsWith("job.yaml:10: 'politeness' is a group"));
    }

    @Test
    void refusesWhatIsNoSoundYamlWithItsLine() {
        assertThatThrownBy(() -> problems("limits:\n\tmax-pages: 1\n"))
                .hasMessageStartingWith("job.yaml:2: not valid YAML");
        assertThatThrownBy(() -> problems("name: a\nname: b\n"))
                .hasMessageStartingWith("job.yaml:2: 'name' is given twice");
        for (String badEscape : List.of("name: \"a\\u", "name: !!a%9")) {
            assertThatThrownBy(() -> problems(badEscape)).hasMessageStartingWith("job.yaml: not valid YAML");
        }
        assertThatThrownBy(() -> problems("a: &a [*a]\n")).hasMessageContaining("levels");
        assertThatThrownBy(() -> problems("a: " + "[".repeat(5000))).isInstanceOf(RefusedException.class);
    }

    @Test
    void readsTheFileAsEditorsSaveIt() throws IOException {
        String text = "\uFEFFoperator: Bibliothèque\r\nlimits:\r\n  max-pages: 10  \r\n";
        for (Charset charset : List.of(UTF_8, UTF_16LE)) {
            Path file = Files.writeString(folder.resolve("job.yaml"), text, charset);
            assertThat(new JobConfig(YamlFile.read(file), Map.of()).values(CATALOG))
                    .isEqualTo(Map.of("operator", "Bibliothèque", "limits.max-pages", "10"));
        }
        Path latin = Files.writeString(folder.resolve("job.yaml"), text.substring(1), ISO_8859_1);
        assertThatThrownBy(() -> YamlFile.read(latin)).hasMessageContaining("save it as UTF-8");
    }

    @Test
    void anOverrideLastsUntilTheSameSettingIsEditedAndKeepsNoSecret() throws IOException {
        LaunchOverrides stored = new LaunchOverrides(folder);
        Map<String, Object> given = Map.of("limits.max-pages", "20", "operator", "me", "login.password", "hunter2");
        stored.save(config("limits: {max-pages: 10}").with(given), CATALOG);

        assertThat(folder.resolve("overrides.yaml")).content().doesNotContain("hunter2");
        assertThat(stored.load(config("limits.max-pages: 10\nname: x"), CATALOG))
                .containsEntry("limits.max-pages", "20");
        assertThat(stored.load(config("limits: {max-pages: 30}"), CATALOG))
                .containsOnlyKeys("operator", "login.password");
    }

    @Test
    void aSheetThatIsWrittenWithoutAListHasItsSecretsMasked() {
        String yaml = "sheets: {match: example.org, set: {login.password: hunter2}}";
        assertThat(problems(yaml)).isEmpty();
        assertThat(config(yaml).maskedValues(CATALOG).toString())
                .contains("example.org")
                .doesNotContain("hunter2");
    }

    private static List<String> problems(String yaml) {
        return new ConfigCheck(config(yaml), CATALOG, _ -> false, key -> key.startsWith("limits.max")).problems();
    }

    private static JobConfig config(String yaml) {
        return new JobConfig(YamlFile.parse("job.yaml", yaml), Map.of());
    }
}
