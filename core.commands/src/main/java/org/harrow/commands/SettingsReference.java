package org.harrow.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.settings.Setting;

/** The settings' declarations as a Markdown page, with a table for each group of keys. */
final class SettingsReference {
    private static final String INTRODUCTION = """
            # Settings

            Generated from the declarations by `./harrow settings --reference > docs/settings.md`; do not edit it.

            Write a setting in `job.yaml`, nested or with dots, give it as `--set KEY=VALUE`, or change it in a running job with
            `set KEY VALUE`. Durations are written such as `250ms`, `90s` or `1h30m`, and sizes such as `500MB` or `2GiB`. A
            secret is `env:NAME`, `file:PATH` or the value itself. A privileged setting can read files or run code.
            """;

    private SettingsReference() {}

    static List<String> lines(List<Setting<?>> settings) {
        SortedMap<String, List<Setting<?>>> groups = new TreeMap<>();
        for (Setting<?> setting : settings) {
            String group = setting.key().substring(0, Math.max(0, setting.key().indexOf('.')));
            groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(setting);
        }
        List<String> lines = new ArrayList<>(INTRODUCTION.lines().toList());
        groups.forEach((group, members) -> {
            lines.addAll(List.of(
                    "",
                    "## " + (group.isEmpty() ? "The job" : group),
                    "",
                    "| Setting | Type | Default | Meaning |",
                    "|---|---|---|---|"));
            members.forEach(setting -> lines.add(row(setting)));
        });
        return lines;
    }

    private static String row(Setting<?> setting) {
        return Stream.of(
                        code(setting.key()),
                        text(setting.type().name() + (setting.isPrivileged() ? "; privileged" : "")),
                        code(setting.defaultText()),
                        text(setting.description()))
                .map(cell -> cell.replace("|", "\\|").replace('\n', ' '))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static String code(String value) {
        return value.isEmpty() ? "" : "`" + value + "`";
    }

    private static String text(String words) {
        return words.replaceAll("[\\\\*<]", "\\\\$0");
    }
}
