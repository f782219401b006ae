package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.FLAG;
import static org.harrow.api.control.Usage.Kind.OPTION;
import static org.harrow.api.control.Usage.Kind.OPTIONAL;
import static org.harrow.api.control.Usage.Kind.REQUIRED;

import java.util.List;
import java.util.Map;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;

/** Looks into a running crawl, and changes it. */
final class LiveCommands {
    private static final Setting<Integer> LIMIT =
            Setting.of("--limit", SettingType.range(1, 100_000), "50", "List at most this many. Default: 50");

    private LiveCommands() {}

    static List<Command> all() {
        return List.of(
                new Action(
                        Usage.onJob("set", "Change a setting of a running job.")
                                .with(REQUIRED, "key", "The setting, such as politeness.min-delay.", Usage.Holds.KEY)
                                .with(
                                        REQUIRED,
                                        "value",
                                        "As in job.yaml. Quote a value that has spaces: '[a, b]'.",
                                        Usage.Holds.VALUE)
                                .onWeb(Usage.Web.CHANGES),
                        LiveCommands::set),
                new Action(
                        Usage.onJob("exclude", "Leave out the URLs in which a pattern is found, queued ones too.")
                                .with(REQUIRED, "regex", "A Java regular expression.")
                                .with(FLAG, "preview", "Only show what it would drop.")
                                .onWeb(Usage.Web.CHANGES),
                        LiveCommands::exclude),
                holdHost("pause-host", "Fetch nothing more from a host, and keep its queue.", true),
                holdHost("resume-host", "Go on with a paused host.", false),
                new Action(
                        Usage.onJob("withdraw", "Take out a seed or a whole source, with its scope and queued URLs.")
                                .with(OPTIONAL, "seed", "The seed's URL.")
                                .with(OPTION, "source", "Every seed of this source, such as a file's name.")
                                .onWeb(Usage.Web.CHANGES),
                        LiveCommands::withdraw),
                new Action(
                        Usage.onJob("queues", "List the hosts' queues, and what each waits for.")
                                .with(OPTION, "limit", LIMIT.description())
                                .onWeb(Usage.Web.READS),
                        LiveCommands::queues),
                new Action(
                        Usage.onJob("report", "Write a running job's reports as of now.")
                                .onWeb(Usage.Web.CHANGES),
                        arguments -> Result.of(new Result.Fields(Map.of(
                                "reports",
                                arguments.job().crawl().writeReports().toString())))));
    }

    /** The answer does not repeat the value, which may be a secret. */
    private static Result set(Arguments arguments) {
        arguments.job().crawl().set(arguments.required("key"), arguments.required("value"));
        return Result.message(
                arguments.required("key") + " is changed in " + arguments.job().name() + ".");
    }

    private static Result exclude(Arguments arguments) {
        Regex pattern = Options.refusing(() -> new Regex(arguments.required("regex")));
        boolean preview = arguments.flag("preview");
        return dropped(arguments.job().crawl().exclude(pattern, preview), preview ? "would-drop" : "dropped");
    }

    private static Action holdHost(String name, String summary, boolean paused) {
        return new Action(
                Usage.onJob(name, summary)
                        .with(REQUIRED, "host", "A host as 'queues' shows it, or any URL on it.")
                        .onWeb(Usage.Web.CHANGES),
                arguments -> {
                    WebUrl host = WebUrl.parseTyped(arguments.required("host"));
                    arguments.job().crawl().setHostPaused(host, paused);
                    return Result.message(host.authority() + (paused ? " is paused." : " is no longer paused."));
                });
    }

    private static Result withdraw(Arguments arguments) {
        if (arguments.all("seed").size() + arguments.all("source").size() != 1) {
            throw new RefusedException("give one seed's URL, or one --source");
        }
        Crawl crawl = arguments.job().crawl();
        return dropped(
                arguments.flag("seed")
                        ? crawl.withdrawSeed(WebUrl.parseTyped(arguments.required("seed")))
                        : crawl.withdrawSource(arguments.required("source")),
                "dropped");
    }

    private static Result dropped(Crawl.Dropped dropped, String field) {
        return Result.of(
                new Result.Fields(Map.of(field, dropped.count())),
                Statuses.column("examples", "url", dropped.examples()));
    }

    private static Result queues(Arguments arguments) {
        int limit = Options.read(arguments, LIMIT);
        List<Crawl.Queue> queues = arguments.job().crawl().queues(limit + 1);
        Result.Table table = new Result.Table(
                "queues",
                List.of("host", "queued", "done", "waits-for"),
                queues.stream()
                        .limit(limit)
                        .map(queue -> List.<Object>of(queue.host(), queue.size(), queue.done(), queue.waitsFor()))
                        .toList());
        if (queues.isEmpty()) {
            return Result.of(table, new Result.Message("Nothing is queued."));
        }
        return queues.size() > limit
                ? Result.of(table, new Result.Message("There are more; --limit N lists them."))
                : Result.of(table);
    }
}
