package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.FLAG;
import static org.harrow.api.control.Usage.Kind.OPTION;
import static org.harrow.api.control.Usage.Kind.REQUIRED;
import static org.harrow.api.control.Usage.Kind.REST;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.plugin.Seed;
import org.harrow.api.settings.Setting;
import org.harrow.api.url.WebUrl;

/** {@code add-seeds}: its options are the columns of a seed table. */
record AddSeedsCommand(Jobs jobs) implements Command {
    private static final String DEFAULT_SOURCE = "shell";

    @Override
    public Usage usage() {
        return Usage.onJob("add-seeds", "Add seeds to a running job.")
                .with(REQUIRED, "url", "A seed.")
                .with(REST, "more", "More seeds.")
                .with(OPTION, "priority", "Higher is fetched sooner among a host's pages.")
                .with(FLAG, "force", "Fetch them even if they are seeds already.")
                .with(OPTION, "scope", "What each covers: page, prefix, host or domain.")
                .with(OPTION, "budget", "The most pages for each.")
                .with(OPTION, "max-hops", "The most links to follow from each.")
                .with(OPTION, "robots", "obey, obey-except-embeds or ignore.")
                .with(OPTION, "sheet", "The name of a sheet to apply.")
                .with(OPTION, "source", "A tag by which they can be withdrawn together. Default: " + DEFAULT_SOURCE)
                .with(OPTION, "attribute", "A label that their URLs inherit, as NAME=VALUE. Repeatable.")
                .onWeb(Usage.Web.CHANGES);
    }

    @Override
    public Result run(Arguments arguments) {
        Map<String, String> columns = new LinkedHashMap<>(arguments.assignments("attribute"));
        for (String column : List.of("priority", "force", "scope", "budget", "max-hops", "robots", "sheet", "source")) {
            arguments.optional(column).ifPresent(value -> columns.put(column, value));
        }
        // All are read before any is added, so that a refusal changes nothing.
        List<Seed> seeds = Stream.concat(arguments.all("url").stream(), arguments.all("more").stream())
                .map(url -> seed(url, columns))
                .toList();
        for (Setting<?> setting : jobs.settings()) {
            String value = seeds.getFirst().overrides().get(setting.key());
            if (value != null) {
                Options.refusing(() -> setting.parse(value));
            }
        }
        Crawl crawl = arguments.job().crawl();
        List<Boolean> known =
                seeds.stream().map(seed -> crawl.seed(seed.url()).isPresent()).toList();
        try {
            seeds.forEach(crawl.seeds()::add);
            crawl.commit();
        } catch (CancellationException e) {
            throw new RefusedException("the crawl ended before the seeds were stored", e);
        }
        List<List<Object>> rows = new ArrayList<>();
        int status = 0;
        for (int i = 0; i < seeds.size(); i++) {
            Seed seed = seeds.get(i);
            String outcome = known.get(i) && !seed.force() ? "a seed already; --force fetches it again" : "added";
            if (crawl.seed(seed.url()).isEmpty()) {
                outcome = "not added; job.log says why";
                status = 2;
            }
            rows.add(List.of(seed.url().toString(), outcome));
        }
        return new Result(status, List.of(new Result.Table("seeds", List.of("seed", "outcome"), rows)));
    }

    private static Seed seed(String typed, Map<String, String> columns) {
        // Otherwise a mistyped job name would be crawled as a host.
        if (typed.matches("[\\w-]+") && !typed.equals("localhost")) {
            throw new RefusedException("'" + typed + "' is neither a job nor a URL");
        } else if (typed.strip().chars().anyMatch(Character::isWhitespace)) {
            throw new RefusedException("expected one URL, but found a space or tab; write a space in a URL as %20");
        }
        Seed seed = Seed.of(WebUrl.parseTyped(typed), DEFAULT_SOURCE);
        for (Map.Entry<String, String> column : columns.entrySet()) {
            try {
                seed = seed.withColumn(column.getKey(), column.getValue());
            } catch (IllegalArgumentException e) {
                throw new RefusedException("--" + column.getKey() + ": " + e.getMessage(), e);
            }
        }
        return seed;
    }
}
