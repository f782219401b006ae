package org.harrow.engine.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.RuleEntry;
import org.harrow.engine.config.Sheet;
import org.harrow.engine.config.YamlFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivilegesTest {
    private static final Catalog CATALOG = new Catalog(List.of(
            Sheet.SETTING,
            Setting.of("scope.rules", RuleEntry.TYPE.list(), "", ""),
            Setting.of("description", SettingType.TEXT, "", ""),
            Setting.of("tool.command", SettingType.TEXT, "", "").privileged(),
            Setting.of("tool.lists", SettingType.PATH.list(), "", ""),
            Setting.of("tool.token", SettingType.SECRET, "", "")));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tool: {command: x}",
                "tool.lists: [a.txt]",
                "tool.token: env:HOME",
                "tool.token: 'file:a.txt'",
                "later.path: a.txt",
                "scope.rules: [{rule: later, list: a.txt}]",
                "sheets: [{name: a, set: {tool: {command: x}}}]",
                "sheets: {name: a, set: {tool.command: x}}",
                "sheets: [{rules: [{rule: later, list: a.txt}], set: {description: x}}]"
            })
    void refusesToAddButLetsStand(String text) {
        assertThat(changes("", text)).singleElement().asString().startsWith("job.yaml:1: ");
        assertThat(changes(text, text + "\ndescription: new")).isEmpty();
    }

    @Test
    void refusesChangesRemovalsAndMoves() {
        assertThat(changes("tool.command: x", "tool.command: y")).hasSize(1);
        assertThat(changes("tool.command: x", "")).hasSize(1);
        assertThat(changes(
                        "sheets: [{match: a.test, set: {tool.token: x}}]",
                        "sheets: [{match: b.test, set: {tool.token: x}}]"))
                .hasSize(1);
    }

    @Test
    void allowsAnotherSpellingALiteralSecretAndTheRemovalOfASlip() {
        assertThat(changes("tool.command: x\ndescriptoin: y", "tool: {command: x, token: literal}"))
                .isEmpty();
    }

    private static List<String> changes(String before, String after) {
        YamlFile edited = YamlFile.parse("job.yaml", after);
        return new Privileges(List.of(), CATALOG)
                .changes(YamlFile.parse("", before).map(), edited.map(), edited);
    }
}
