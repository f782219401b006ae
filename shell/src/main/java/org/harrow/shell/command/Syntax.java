package org.harrow.shell.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A command's options and operands: the one place that knows picocli. It is described in code, because reading
 * annotations takes longer than a small crawl. Any thread may parse once the description is complete.
 */
public final class Syntax {
    /** The name under which {@link #parse} returns the words that are no options. */
    public static final String OPERANDS = "";

    private static final int HELP_WIDTH = 100;

    static {
        // Values stay text, so picocli need not load a converter for each type of the JDK.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    }

    /** A flag has no label, and only the short form of a setting has a key. */
    record Entry(String name, String label, String description, Completion completion, String key) {}

    /** Thrown instead of a result when the words ask for help. */
    static final class HelpWanted extends RuntimeException {
        private static final long serialVersionUID = 1;

        HelpWanted(String text) {
            super(text, null, false, false);
        }

        String text() {
            return String.valueOf(getMessage());
        }
    }

    private final String command;
    private final String summary;
    private final List<Entry> options = new ArrayList<>();
    private final List<Entry> operands = new ArrayList<>();

    public Syntax(String command, String summary) {
        this.command = command;
        this.summary = summary;
    }

    /** An option with a value. It may be repeated. */
    public Syntax option(String name, String label, String description) {
        return option(name, label, description, Completion.ofLabel(label));
    }

    public Syntax option(String name, String label, String description, Completion completion) {
        options.add(new Entry(name, label, description, completion, ""));
        return this;
    }

    /** An option that stands for a job's setting. */
    public Syntax shortForm(String name, String label, String description, String key) {
        options.add(new Entry(name, label, description, Completion.VALUES, key));
        return this;
    }

    public Syntax flag(String name, String description) {
        return option(name, "", description);
    }

    /** Describes an operand for the help. The caller checks their number. */
    public Syntax operand(String label, String description) {
        return operand(label, description, Completion.NOTHING);
    }

    Syntax operand(String label, String description, Completion completion) {
        operands.add(new Entry(label, label, description, completion, ""));
        return this;
    }

    public Syntax withPluginsOption() {
        return option("--plugins", "DIR", "The watched plug-ins folder. Default: " + Services.DEFAULT_PLUGINS);
    }

    public Syntax withProfilesOption() {
        return option("--profiles", "DIR", "The folder of your own profiles. Default: " + Services.DEFAULT_PROFILES);
    }

    /** The command's word on the command line. */
    String name() {
        return command.substring(command.indexOf(' ') + 1);
    }

    String summary() {
        return summary;
    }

    List<Entry> options() {
        return List.copyOf(options);
    }

    List<Entry> operands() {
        return List.copyOf(operands);
    }

    /** The values by option name, without dashes. */
    public Arguments parse(List<String> words) {
        CommandSpec spec = withOptions();
        if (!operands.isEmpty()) {
            spec.addPositional(PositionalParamSpec.builder()
                    .arity("0..*")
                    .type(String[].class)
                    .build());
        }
        CommandLine.ParseResult parsed;
        try {
            parsed = new CommandLine(spec).setExpandAtFiles(false).parseArgs(words.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw refusal(describe(e));
        }
        if (parsed.isUsageHelpRequested()) {
            throw new HelpWanted(help());
        }
        Map<String, List<String>> values = new HashMap<>();
        for (ArgSpec argument : parsed.matchedArgs()) {
            String name =
                    argument instanceof OptionSpec option ? option.longestName().replaceFirst("^-+", "") : OPERANDS;
            values.put(name, argument.getValue() instanceof String[] given ? List.of(given) : List.of("true"));
        }
        return new Arguments(Optional.empty(), values, Caller.here());
    }

    /** The problem may quote what was typed, so a URL's password is masked. */
    public RefusedException refusal(String problem) {
        String masked = Printable.line(problem).replaceAll("://[^\\s/]*@", "://" + Secret.MASK + "@");
        return new RefusedException(List.of(masked, "'" + command + " --help' shows how to call it"));
    }

    private String describe(CommandLine.ParameterException problem) {
        if (!(problem instanceof CommandLine.UnmatchedArgumentException unmatched)) {
            return String.valueOf(problem.getMessage());
        } else if (!unmatched.isUnknownOption()) {
            return "'" + unmatched.getUnmatched().getFirst() + "' is one word too many"
                    + (options.stream().anyMatch(option -> option.name().equals("--out"))
                            ? "; a job's folder is given as --out DIR"
                            : "");
        }
        List<String> similar = unmatched.getSuggestions();
        return problem.getMessage() + (similar.isEmpty() ? "" : "; did you mean " + String.join(" or ", similar) + "?");
    }

    private String help() {
        CommandSpec spec = withOptions();
        StringBuilder synopsis = new StringBuilder(command);
        for (Entry operand : operands) {
            synopsis.append(' ').append(operand.label());
            spec.addPositional(PositionalParamSpec.builder()
                    .paramLabel(operand.label())
                    .hideParamSyntax(true)
                    .description(literal(operand.description()))
                    .build());
        }
        spec.usageMessage()
                .customSynopsis(literal(synopsis + " [OPTIONS]"))
                .description(literal(summary), "")
                .sortOptions(false)
                .width(HELP_WIDTH)
                .longOptionsMaxWidth(HELP_WIDTH / 3);
        return new CommandLine(spec).setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    private CommandSpec withOptions() {
        CommandSpec spec = CommandSpec.create().name(command).interpolateVariables(false);
        spec.parser().overwrittenOptionsAllowed(true);
        for (Entry entry : options) {
            OptionSpec.Builder option = OptionSpec.builder(entry.name()).description(literal(entry.description()));
            spec.addOption((entry.label().isEmpty()
                            ? option
                            : option.type(String[].class).arity("1").paramLabel(entry.label()))
                    .build());
        }
        return spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }

    /** picocli takes help texts as format strings. */
    private static String literal(String text) {
        return text.replace("%", "%%");
    }
}
