package org.harrow.shell.crawl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;
import org.harrow.shell.command.Completion;
import org.harrow.shell.command.Syntax;

/** The options of {@code harrow crawl}, most of which are short forms of settings. */
record CrawlOptions(Arguments arguments) {
    private enum Form {
        SWITCH,
        VALUE,
        LIST
    }

    private record ShortForm(String option, Form form, String label, String description, List<String> keys) {
        ShortForm(String option, Form form, String label, String description, String key) {
            this(option, form, label, description, List.of(key));
        }
    }

    private static final List<ShortForm> SHORT_FORMS = List.of(
            new ShortForm(
                    "delay",
                    Form.VALUE,
                    "D",
                    "A fixed gap between requests to a host, such as 2 or 500ms.",
                    List.of("politeness.min-delay", "politeness.max-delay")),
            new ShortForm(
                    "scope", Form.VALUE, "TYPE", "What a seed covers: page, prefix, host or domain.", "scope.type"),
            new ShortForm(
                    "exclude",
                    Form.LIST,
                    "REGEX",
                    "Leave out URLs in which this is found. Repeatable.",
                    "scope.exclude"),
            new ShortForm("max-pages", Form.VALUE, "N", "Stop after this many pages.", "limits.max-pages"),
            new ShortForm("max-time", Form.VALUE, "D", "Stop after this long, such as 90m.", "limits.max-time"),
            new ShortForm("max-bytes", Form.VALUE, "S", "Stop after this much, such as 2GB.", "limits.max-bytes"),
            new ShortForm(
                    "contact",
                    Form.VALUE,
                    "URL",
                    "Where sites can learn about this crawl; sent in the User-Agent.",
                    "contact"),
            new ShortForm(
                    "resolve", Form.LIST, "HOST:ADDRESS", "Use this address for the host. Repeatable.", "dns.resolve"),
            new ShortForm(
                    "dedup",
                    Form.SWITCH,
                    "",
                    "Write revisit records for payloads that are stored already.",
                    "dedup.enabled"),
            new ShortForm("wacz", Form.SWITCH, "", "Pack the launch as a WACZ at the end.", "wacz.enabled"),
            new ShortForm(
                    "explore", Form.SWITCH, "", "Render pages, and click through their states.", "explore.enabled"),
            new ShortForm(
                    "cluster",
                    Form.VALUE,
                    "HOST:PORT",
                    "Be one worker of the crawl called --name, over this Kafka broker.",
                    "cluster.brokers"),
            new ShortForm("name", Form.VALUE, "NAME", "The job's name.", "name"));

    static CrawlOptions ofCrawl(List<String> words) {
        return new CrawlOptions(crawlSyntax().parse(words));
    }

    static Syntax crawlSyntax() {
        Syntax syntax = new Syntax(
                        "harrow crawl",
                        "Crawls in the foreground. The same command continues a crawl that was stopped.")
                .operand("[URL...]", "Seeds. Without any, the job in --out is run.")
                .option("--seeds", "FILE", "A list of seeds: text or CSV, plain or gzipped.")
                .option("--out", "DIR", "The job's folder. Default: crawls/<the first seed's host>")
                .option(
                        "--profile",
                        "NAME",
                        "Start from these settings; 'harrow profiles' lists them.",
                        Completion.PROFILES)
                .withProfilesOption()
                .flag("--new", "Start a new launch, and read the seeds again.")
                .option("--checkpoint", "NAME", "Start a new launch from this checkpoint, or from 'latest'.")
                .flag("--paused", "Load the seeds, but fetch nothing until 'harrow resume'.");
        return withSettings(syntax);
    }

    static CrawlOptions ofDemo(List<String> words) {
        return new CrawlOptions(demoSyntax().parse(words));
    }

    static Syntax demoSyntax() {
        Syntax syntax = new Syntax("harrow demo", "Crawls a small bundled site on loopback, with no network.")
                .option("--out", "DIR", "The job's folder. Default: crawls/demo");
        return withSettings(syntax);
    }

    private static Syntax withSettings(Syntax syntax) {
        SHORT_FORMS.forEach(form -> syntax.shortForm(
                "--" + form.option(),
                form.label(),
                form.description(),
                form.keys().getFirst()));
        return syntax.flag("--render", "Render the pages that need it, in Chromium.")
                .option(
                        "--set",
                        "KEY=VALUE",
                        "Any setting; 'harrow settings' lists them. Repeatable.",
                        Completion.JOB_ASSIGNMENTS)
                .withPluginsOption();
    }

    boolean givesSeeds() {
        return arguments.flag(Syntax.OPERANDS) || arguments.flag("seeds");
    }

    /** A profile's YAML values by dotted key, with these options in their place. A repeatable option adds to the profile's list. */
    Map<String, Object> settingsOver(Map<String, Object> profile) {
        Map<String, Object> values = new LinkedHashMap<>(profile);
        if (!urls().isEmpty()) {
            values.put("seeds.urls", arguments.all(Syntax.OPERANDS));
        }
        if (arguments.flag("seeds")) {
            values.put("seeds.file", seedFile().toString());
        }
        for (ShortForm form : SHORT_FORMS) {
            if (arguments.flag(form.option())) {
                for (String key : form.keys()) {
                    values.put(
                            key,
                            form.form() == Form.LIST
                                    ? joined(profile.getOrDefault(key, ""), arguments.all(form.option()))
                                    : arguments.required(form.option()));
                }
            }
        }
        if (arguments.flag("render")) {
            values.put("render.mode", "auto");
        }
        values.putAll(arguments.assignments("set"));
        return values;
    }

    Path folder() throws IOException {
        if (!givesSeeds() && !arguments.flag("out")) {
            throw new RefusedException("give a URL to crawl, --seeds FILE, or the folder of a job with --out DIR");
        }
        if (arguments.flag("out")) {
            if (Files.isRegularFile(folderOr(""))) {
                throw new RefusedException(
                        "cannot use the folder " + folderOr("") + ": it is a file, and --out takes the job's folder");
            }
            return folderOr("");
        }
        return folderOr(
                urls().isEmpty()
                        ? FirstSeed.hostIn(seedFile())
                        : urls().getFirst().host());
    }

    Path folderOr(String name) {
        return arguments
                .workingDirectory()
                .resolve(arguments.optional("out").orElse("crawls/" + name))
                .normalize();
    }

    private static List<String> joined(Object written, List<String> more) {
        return Stream.concat(SettingType.TEXT.list().parse(written).stream(), more.stream())
                .toList();
    }

    private List<WebUrl> urls() {
        return arguments.all(Syntax.OPERANDS).stream().map(this::url).toList();
    }

    /** Since a scheme may be left out, a path would be taken for a host. */
    private WebUrl url(String typed) {
        Path path = arguments.workingDirectory().resolve(typed);
        String option = Files.isRegularFile(path) ? "--seeds FILE" : FolderBefore.hasJob(path) ? "--out DIR" : "";
        if (!option.isEmpty()) {
            throw new RefusedException("'" + typed + "' is on this machine; give it as " + option
                    + ", or write a URL with its http:// or https://");
        }
        return WebUrl.parseTyped(typed);
    }

    private Path seedFile() {
        Path file = arguments.path("seeds").normalize();
        if (arguments.all("seeds").size() > 1) {
            throw new RefusedException("--seeds takes one file; list several with --set 'seeds.file=[A, B]'");
        } else if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new RefusedException("--seeds: there is no readable file " + file);
        }
        return file;
    }
}
