package org.harrow.commands.why;

import static org.harrow.api.control.Usage.Kind.REQUIRED;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.UrlLog;
import org.harrow.api.control.Usage;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Notes;
import org.harrow.api.url.WebUrl;

/** {@code why URL}: whether the latest launch captured a URL and where, or what stopped it, and how it was reached. */
public final class WhyCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.onJob("why", "Tell whether a URL was captured and where, or what stopped it.")
                .with(REQUIRED, "url", "The URL.")
                .onWeb(Usage.Web.READS);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Job job = arguments.job();
        WebUrl url = WebUrl.parseTyped(arguments.required("url")).withoutFragment();
        Path launch = job.status()
                .launchDirectory()
                .orElseThrow(() -> new RefusedException(job.name() + " has not been launched yet"));
        try (UrlLog done = job.openLog(UrlLog.Kind.DONE);
                UrlLog notFollowed = job.openLog(UrlLog.Kind.NOT_FOLLOWED)) {
            Optional<LogLine> entry = LogLine.find(done, url.toString());
            if (entry.isEmpty()) {
                // A URL that one page's link could not bring into scope may be queued as another's embed.
                Optional<String> place = job.locate(url);
                if (place.isPresent()) {
                    return located(job, url, place.get());
                }
                entry = LogLine.find(notFollowed, url.toString());
            }
            return entry.isPresent() ? logged(entry.get(), launch, done) : judged(job, url);
        }
    }

    private static Result logged(LogLine entry, Path launch, UrlLog done) throws IOException {
        Map<String, Object> fields = fields(entry.get("url"), Outcomes.isCapture(entry));
        fields.put("status", entry.status());
        for (String field : List.of("time", "title", "mime", "digest", "cut", "annotations", "seed")) {
            fields.put(field, entry.get(field));
        }
        if (!entry.get(Notes.WARC_FILENAME).isEmpty()) {
            fields.put(
                    "warc",
                    launch.resolve("warcs")
                            .resolve(entry.get(Notes.WARC_FILENAME))
                            .toString());
            fields.put("offset", entry.get(Notes.WARC_OFFSET));
        }
        return Result.of(
                new Result.Message(Outcomes.describe(entry)), new Result.Fields(fields), LinkChain.to(entry, done));
    }

    private static Result located(Job job, WebUrl url, String place) {
        String end = job.status()
                .endReason()
                .filter(reason -> reason != EndReason.EXHAUSTED)
                .map(reason -> " The crawl has ended: " + reason.words() + ".")
                .orElse("");
        return Result.of(
                new Result.Message("Not captured: " + place + "." + end),
                new Result.Fields(fields(url.toString(), false)));
    }

    private static Result judged(Job job, WebUrl url) {
        List<Job.RuleAnswer> answers = job.judge(url);
        String verdict = answers.reversed().stream()
                .filter(answer -> answer.decision() != Decision.NONE)
                .findFirst()
                .map(answer -> "A link to it would " + (answer.decision() == Decision.ACCEPT ? "" : "not ")
                        + "be followed; the rule " + answer.rule() + " has the last word.")
                .orElse("A link to it would not be followed, since no rule accepts it.");
        return Result.of(
                new Result.Message("Not captured: the logs of the latest launch show no link to it."),
                new Result.Message(verdict),
                new Result.Fields(fields(url.toString(), false)),
                new Result.Table(
                        "rules",
                        List.of("rule", "answer", "explanation"),
                        answers.stream()
                                .map(answer -> List.<Object>of(
                                        answer.rule(), answer.decision().name(), answer.explanation()))
                                .toList()));
    }

    private static Map<String, Object> fields(String url, boolean captured) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("url", url);
        fields.put("captured", captured);
        return fields;
    }
}
