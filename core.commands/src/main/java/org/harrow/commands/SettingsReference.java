package org.harrow.commands;

import java.util.ArrayList;
import java.util.Comparator;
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

    private static final String CONTAINER = """

            ## The container

            These belong to `harrow serve` and to no job. Change one with `config-set KEY VALUE`, or give it as
            `harrow serve --set KEY=VALUE`; see [container settings](container.md#container-settings).
            """;

    private SettingsReference() {}

    static List<String> lines(List<Setting<?>> settings, List<Setting<?>> ofContainer) {
        SortedMap<String, List<Setting<?>>> groups = new TreeMap<>();
        for (Setting<?> setting : settings) {
            String group = setting.key().substring(0, Math.max(0, setting.key().indexOf('.')));
            groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(setting);
        }
        List<String> lines = new ArrayList<>(INTRODUCTION.lines().toList());
        groups.forEach((group, members) -> {
            lines.addAll(List.of("", "## " + (group.isEmpty() ? "The job" : group)));
            lines.addAll(table(members));
        });
        if (!ofContainer.isEmpty()) {
            lines.addAll(CONTAINER.lines().toList());
            lines.addAll(table(ofContainer));
        }
        return lines;
    }

    private static List<String> table(List<Setting<?>> settings) {
        return Stream.concat(
                        Stream.of("", "| Setting | Type | Default | Meaning |", "|---|---|---|---|"),
                        settings.stream()
                                .sorted(Comparator.comparing(Setting::key))
                                .map(SettingsReference::row)
                                .distinct())
                .toList();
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
