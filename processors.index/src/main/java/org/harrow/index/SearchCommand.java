package org.harrow.index;

import static org.harrow.api.control.Usage.Kind.FLAG;
import static org.harrow.api.control.Usage.Kind.OPTION;
import static org.harrow.api.control.Usage.Kind.REST;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.index.query.Filters;
import org.harrow.index.query.Search;
import org.harrow.index.write.IndexPass;
import org.harrow.index.write.Problems;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code search}: ranked hits with snippets, from all launches of a job. */
@Component
public final class SearchCommand implements Command {
    private static final Setting<Integer> LIMIT =
            Setting.of("--limit", SettingType.range(1, 1000), "10", "List at most this many. Default: 10");
    private static final Setting<Integer> SKIP =
            Setting.of("--skip", SettingType.range(0, 10_000), "0", "Leave out this many of the best hits.");
    private static final List<String> COLUMNS =
            List.of("url", "time", "title", "snippet", "score", "captures", "first", "seed", "warc", "offset");
    private static final int BRIEF_COLUMNS = 4;

    /** How long a search waits for an index that has to catch up. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Indexes indexes;

    @Activate
    public SearchCommand(@Reference Indexes indexes) {
        this.indexes = indexes;
    }

    @Override
    public Usage usage() {
        return Usage.onJob("search", "Find captured pages by their text.")
                .with(
                        REST,
                        "query",
                        "Words that must all occur. Also: \"a phrase\", -word, this OR that, start*, title:word.")
                .with(OPTION, "host", "Only this host, with its subdomains.")
                .with(OPTION, "from", "Only captures since this date in UTC, such as 2026, 2026-03 or 2026-03-31.")
                .with(OPTION, "to", "Only captures up to the end of this date.")
                .with(OPTION, "attribute", "Only pages whose seed has this attribute, as NAME=VALUE.")
                .with(OPTION, "seed", "Only pages that were reached from this seed.")
                .with(OPTION, "limit", LIMIT.description())
                .with(OPTION, "skip", SKIP.description())
                .with(FLAG, "versions", "List every version of a page that matches, and not just the best.")
                .with(FLAG, "details", "Add each hit's score, captures, seed, WARC and offset.")
                .onWeb(Usage.Web.READS);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Search search = new Search(
                String.join(" ", arguments.all("query")),
                Filters.of(arguments),
                number(arguments, SKIP),
                number(arguments, LIMIT),
                arguments.flag("versions"));
        JobIndex index = indexes.forSearch(arguments.job().directory());
        List<String> remarks = catchUp(arguments.job(), index);
        Search.Found found = index.view().search(search);

        int width = arguments.flag("details") ? COLUMNS.size() : BRIEF_COLUMNS;
        List<List<Object>> rows =
                found.hits().stream().map(hit -> row(hit).subList(0, width)).toList();
        List<Result.Part> parts = new ArrayList<>();
        parts.add(new Result.Table("hits", COLUMNS.subList(0, width), rows));
        parts.add(new Result.Message(summary(search, found)));
        if (found.more()) {
            parts.add(new Result.Fields(Map.of("next-skip", search.skip() + rows.size())));
        }
        long away = found.hits().stream()
                .filter(hit -> !index.folder().holds(hit.warc()))
                .count();
        if (away > 0) {
            remarks.add("Hits whose WARC is no longer in the job's folder: " + away
                    + ". --details names the files; 'index --rebuild' forgets them.");
        }
        remarks.forEach(remark -> parts.add(new Result.Message(remark)));
        return new Result(0, parts);
    }

    /** Lets an enabled index that no crawl looks after catch up, and returns what the operator should know. */
    private static List<String> catchUp(Job job, JobIndex index) throws IOException {
        List<String> remarks = new ArrayList<>();
        JobIndex.Lag lag = index.lag();
        if (lag.noIndex() || lag.bytes() > 0) {
            Settings settings = index.crawl().map(JobContext::settings).orElseGet(() -> Settings.of(job.settings()));
            boolean enabled = settings.get(IndexSettings.ENABLED);
            if (!enabled && lag.noIndex()) {
                throw new RefusedException(job.name()
                        + " has no search index. Set index.enabled to true, or make one now with the command 'index'.");
            } else if (enabled && (lag.noIndex() || index.crawl().isEmpty())) {
                remarks.addAll(troublesOf(index.updating(settings)));
                lag = index.lag();
            }
            if (lag.bytes() > 0) {
                remarks.add(Quantities.formatSize(lag.bytes()) + " of WARCs are not indexed yet"
                        + (enabled && index.crawl().isPresent() ? "." : "; the command 'index' adds them."));
            }
        }
        if (lag.unrecovered()) {
            remarks.add(IndexCommand.UNRECOVERED);
        }
        return remarks;
    }

    private static List<String> troublesOf(CompletableFuture<IndexPass.Outcome> pass) {
        return JobIndex.awaitEnd(pass, PATIENCE)
                ? pass.thenApply(IndexPass.Outcome::damage)
                        .exceptionally(failure -> List.of("The index cannot catch up: " + Problems.describe(failure)))
                        .join()
                : List.of();
    }

    private static List<Object> row(Search.Hit hit) {
        return List.of(
                hit.url(),
                hit.times().getLast().toString(),
                hit.title(),
                hit.snippet(),
                Math.round(hit.score() * 1000) / 1000.0,
                hit.times().size(),
                hit.times().getFirst().toString(),
                hit.seed(),
                hit.warc(),
                hit.offset());
    }

    private static String summary(Search search, Search.Found found) {
        if (found.matches() == 0) {
            return "Nothing matches.";
        }
        String matches = found.matches() > Search.COUNTED
                ? String.format(Locale.ROOT, "More than %,d matches", Search.COUNTED)
                : found.matches() + (found.matches() == 1 ? " match" : " matches");
        boolean folded = !found.more()
                && !found.hits().isEmpty()
                && search.skip() + found.hits().size() < found.matches();
        return matches + (folded ? "; --versions lists those that share a URL." : ".");
    }

    private static int number(Arguments arguments, Setting<Integer> option) {
        try {
            return arguments
                    .optional(option.key().substring(2))
                    .map(option::parse)
                    .orElse(option.defaultValue());
        } catch (IllegalArgumentException e) {
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
    }
}
