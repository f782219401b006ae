package org.harrow.console.pages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.harrow.api.control.Job;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.console.data.Data;
import org.harrow.console.data.WebCommands;
import org.harrow.console.http.Exchange;

/** A job's Search tab, made from the usage and the result of the command {@code search}. */
record SearchPage(WebCommands commands) {
    private static final String SKIP = "skip";
    private static final String NEXT = "next-skip";

    Map<String, Object> of(Job job, Exchange exchange) throws IOException {
        Usage usage = commands.usage("search");
        WebCommands.requireReading(usage, exchange);
        Map<String, List<String>> values = CommandPages.values(exchange, usage);
        List<Map<String, Object>> inputs = new ArrayList<>(CommandPages.inputs(usage));
        Map<String, Object> query = inputs.removeFirst();
        // Only the pager gives it, so that a new search starts with its best hits.
        inputs.removeIf(input -> SKIP.equals(input.get("input")));
        Predicate<Map<String, Object>> given =
                input -> !values.getOrDefault(String.valueOf(input.get("input")), List.of())
                        .isEmpty();
        Map<String, Object> page = Data.of(
                "query", query, "inputs", inputs, "filtered", inputs.stream().anyMatch(given));
        if (given.test(query)) {
            page.put("answer", Outcome.of(() -> {
                Result result = commands.run(usage.name(), Optional.of(job), values);
                Result rest = Outcome.takeTable(
                        result,
                        List.of("url", "snippet"),
                        hits -> page.put(
                                "hits", hits.stream().map(SearchPage::marked).toList()));
                if (result.asMap().get(NEXT) instanceof Number skip) {
                    page.put("next-hits", link(values, skip));
                }
                return new Result(
                        rest.status(),
                        rest.parts().stream()
                                .filter(part -> !(part instanceof Result.Fields fields
                                        && fields.values().containsKey(NEXT)))
                                .toList());
            }));
        }
        return page;
    }

    /** Splits the snippet at its marks, so that the template escapes every piece. */
    private static Map<String, Object> marked(Map<String, Object> hit) {
        String[] pieces = String.valueOf(hit.get("snippet")).split("[«»]", -1);
        Map<String, Object> shown = new HashMap<>(hit);
        shown.put(
                "pieces",
                IntStream.range(0, pieces.length)
                        .mapToObj(i -> Data.of("piece", pieces[i], "marked", i % 2 == 1))
                        .toList());
        return shown;
    }

    private static String link(Map<String, List<String>> values, Number skip) {
        Map<String, List<String>> next = new TreeMap<>(values);
        next.put(SKIP, List.of(skip.toString()));
        return next.entrySet().stream()
                .flatMap(each -> each.getValue().stream().map(value -> each.getKey() + "=" + Exchange.encode(value)))
                .collect(Collectors.joining("&"));
    }
}
