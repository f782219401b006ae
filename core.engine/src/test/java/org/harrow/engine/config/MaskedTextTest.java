package org.harrow.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskedTextTest {
    private static final Catalog CATALOG = new Catalog(List.of(
            Sheet.SETTING,
            Setting.of("description", SettingType.TEXT, "", ""),
            Setting.of("site.password", SettingType.SECRET, "", ""),
            Setting.of("site.tokens", SettingType.SECRET.list(), "", "")));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "description: \uD83C\uDF3E é\nsite:\n  password: hunter2 # kept\n",
                "site: {password: 'hunter2', tokens: [hunter2, \"hunter2\\\"\\n\"]} # kept\r\n",
                "site.password: |\n  hunter2\n  more\ndescription: x # kept\n",
                "description: &same hunter2\nsite.password: *same # kept\n",
                "sheets: {match: [a.test], set: {site: {tokens: hunter2}}} # kept\n",
                "misspelt: hunter2 # kept\n"
            })
    void hidesSecretsAndBringsThemBack(String written) {
        MaskedText masked = new MaskedText("job.yaml", written, CATALOG);

        assertThat(masked.text()).doesNotContain("hunter2").contains("********", "# kept");
        assertThat(restored(masked, "# new\n" + masked.text()))
                .isEqualTo(YamlFile.parse("", written).map());
    }

    @Test
    void leavesReferencesAsTheyAre() {
        String written = "site.password: env:SITE\n";

        assertThat(new MaskedText("job.yaml", written, CATALOG).text()).isEqualTo(written);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "description: '********'",
                "site.password: ['********']",
                "site.password: &p '********'\ndescription: *p",
                "site.password: &p '********'\nsite.tokens: *p",
                "site.password: &p '********'\n*p : x"
            })
    void givesNoSecretToAnotherPlace(String edited) {
        MaskedText masked = new MaskedText("job.yaml", "site: {password: one, tokens: two}", CATALOG);

        assertThatThrownBy(() -> restored(masked, edited))
                .hasMessageStartingWith("job.yaml:1: ")
                .hasMessageContaining("secret");
    }

    private static Map<?, ?> restored(MaskedText masked, String edited) {
        return YamlFile.parse("", masked.restore(YamlFile.parse("job.yaml", edited), edited))
                .map();
    }
}
