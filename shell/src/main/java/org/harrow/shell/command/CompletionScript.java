package org.harrow.shell.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.Printable;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/**
 * {@code harrow completion}: the declarations of commands and settings as a table in a shell function, so that a tab starts
 * no JVM. The table and the code that reads it are the same for both shells.
 */
public final class CompletionScript {
    static final List<String> SHELLS = List.of("bash", "zsh");

    private static final Syntax SYNTAX = new Syntax("harrow completion", "Prints a script for tab completion.")
            .operand("SHELL", "bash or zsh.", Completion.SHELLS)
            .withPluginsOption();
    private static final String CHOICES = "one of ";

    private final Services services;
    private final Output output;
    /** By question: the name of another row or of a {@link Completion} for the shell to make, or words with descriptions. */
    private final Map<String, List<String>> table = new LinkedHashMap<>();

    public CompletionScript(Services services, Output output) {
        this.services = services;
        this.output = output;
    }

    /** {@code builtIn} are the commands that are no services. */
    public int run(List<String> words, List<Syntax> builtIn) throws IOException {
        var arguments = SYNTAX.parse(words);
        List<String> shell = arguments.all(Syntax.OPERANDS);
        if (shell.size() != 1 || !SHELLS.contains(shell.getFirst())) {
            throw SYNTAX.refusal("name the shell: " + String.join(" or ", SHELLS));
        }
        services.startServeBundles();
        services.watchPlugins(arguments, output::warn);
        List<Syntax> commands = new ArrayList<>(builtIn);
        commands.add(SYNTAX);
        commands.addAll(new Commands(services).syntaxes());
        table.put(
                "commands",
                commands.stream()
                        .map(command -> command.name() + ":" + command.summary())
                        .toList());
        commands.forEach(this::describe);
        describeSettings();
        output.lines(resource("completion." + shell.getFirst())
                .replace("# SHARED\n", resource("completion.sh"))
                .replace("    # TABLE\n", cases()));
        return 0;
    }

    private void describe(Syntax command) {
        table.put(
                command.name() + " options",
                Stream.concat(
                                command.options().stream().map(option -> option.name() + ":" + option.description()),
                                Stream.of("--help:Show this help."))
                        .toList());
        for (Syntax.Entry option : command.options()) {
            if (!option.label().isEmpty()) {
                table.put(
                        command.name() + " " + option.name(),
                        List.of(option.key().isEmpty() ? "@" + option.completion() : "@setting " + option.key()));
            }
        }
        for (int place = 0; place < command.operands().size(); place++) {
            table.put(
                    command.name() + " " + place,
                    List.of("@" + command.operands().get(place).completion()));
        }
    }

    private void describeSettings() {
        for (Completion completion : Completion.values()) {
            table.put(completion.name(), completion.words(services));
            completion.settings(services).forEach(setting -> table.put("setting " + setting.key(), choices(setting)));
        }
    }

    private static List<String> choices(Setting<?> setting) {
        String type = setting.type().name();
        if (type.equals(SettingType.BOOLEAN.name())) {
            return List.of("true", "false");
        } else if (type.startsWith(CHOICES)) {
            return List.of(type.substring(CHOICES.length()).split(", "));
        }
        return type.endsWith(SettingType.PATH.name()) ? List.of("@" + Completion.FILES) : List.of();
    }

    private String cases() {
        return table.entrySet().stream()
                .filter(row -> !row.getValue().isEmpty())
                .map(row -> "    " + quoted(row.getKey()) + ") offers=("
                        + row.getValue().stream().map(CompletionScript::quoted).collect(Collectors.joining(" "))
                        + ") ;;\n")
                .collect(Collectors.joining());
    }

    private static String quoted(String text) {
        return "'" + Printable.line(text).replace("'", "'\\''") + "'";
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = requireNonNull(CompletionScript.class.getResourceAsStream(name))) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }
}
