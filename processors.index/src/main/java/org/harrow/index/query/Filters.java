package org.harrow.index.query;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.document.LongField;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.RefusedException;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;
import org.harrow.index.store.Fields;

/**
 * Which captures a search may find. Of several hosts, seeds or values of one attribute, any will do.
 *
 * @param from in seconds since the epoch, inclusive like {@code to}
 */
public record Filters(
        List<String> hosts, List<String> seeds, Map<String, List<String>> attributes, long from, long to) {
    public static Filters of(Arguments arguments) {
        Map<String, List<String>> attributes = new HashMap<>();
        for (String assignment : given(arguments, "attribute")) {
            String[] parts = assignment.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw new RefusedException("--attribute takes NAME=VALUE, such as site_id=7");
            }
            attributes
                    .computeIfAbsent(parts[0].strip().toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
                    .add(parts[1]);
        }
        Filters filters = new Filters(
                urls(arguments, "host").map(WebUrl::host).toList(),
                urls(arguments, "seed")
                        .map(url -> url.withoutFragment().toString())
                        .toList(),
                attributes,
                period(arguments, "from").map(Period::first).orElse(Long.MIN_VALUE),
                period(arguments, "to").map(Period::last).orElse(Long.MAX_VALUE));
        if (filters.from > filters.to) {
            throw new RefusedException("--from is later than --to");
        }
        return filters;
    }

    boolean admits(long time) {
        return from <= time && time <= to;
    }

    void addTo(BooleanQuery.Builder query) {
        List<Query> filters = new ArrayList<>();
        if (!hosts.isEmpty()) {
            filters.add(anyOf(Fields.HOST, hosts.stream()));
        }
        if (!seeds.isEmpty()) {
            filters.add(LongField.newSetQuery(
                    Fields.SEED_KEY, seeds.stream().mapToLong(Fields::key).toArray()));
        }
        attributes.forEach((name, values) ->
                filters.add(anyOf(Fields.ATTRIBUTE, values.stream().map(value -> Fields.attribute(name, value)))));
        if (from != Long.MIN_VALUE || to != Long.MAX_VALUE) {
            filters.add(LongField.newRangeQuery(Fields.TIME, from, to));
        }
        filters.forEach(filter -> query.add(filter, BooleanClause.Occur.FILTER));
    }

    private static Query anyOf(String field, Stream<String> terms) {
        return new TermInSetQuery(field, terms.map(BytesRef::new).toList());
    }

    private static List<String> given(Arguments arguments, String option) {
        return arguments.all(option).stream()
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    private static Stream<WebUrl> urls(Arguments arguments, String option) {
        return given(arguments, option).stream().map(typed -> {
            try {
                String bare = typed.replaceFirst("^\\*?\\.", "");
                return option.equals("host") && !bare.contains("://")
                        ? WebUrl.parse("http://" + bare)
                        : WebUrl.parseTyped(bare);
            } catch (InvalidUrlException e) {
                throw new RefusedException("--" + option + ": " + e.getMessage(), e);
            }
        });
    }

    private static Optional<Period> period(Arguments arguments, String option) {
        return given(arguments, option).stream().reduce((_, last) -> last).map(typed -> Period.parse(option, typed));
    }

    /** The seconds of a year, a month, a day or a moment. */
    private record Period(long first, long last) {
        static Period parse(String option, String typed) {
            try {
                return switch (typed.length()) {
                    case 4 ->
                        between(
                                Year.parse(typed).atDay(1),
                                Year.parse(typed).plusYears(1).atDay(1));
                    case 7 ->
                        between(
                                YearMonth.parse(typed).atDay(1),
                                YearMonth.parse(typed).plusMonths(1).atDay(1));
                    case 10 ->
                        between(LocalDate.parse(typed), LocalDate.parse(typed).plusDays(1));
                    default -> moment(typed.replace(' ', 'T'));
                };
            } catch (DateTimeException e) {
                throw new RefusedException(
                        "--" + option + ": '" + typed
                                + "' is no date; write 2026, 2026-03, 2026-03-31 or 2026-03-31T14:30:00Z",
                        e);
            }
        }

        private static Period moment(String typed) {
            long second = OffsetDateTime.parse(typed.matches(".*T[\\d:.]*") ? typed + "Z" : typed)
                    .toEpochSecond();
            return new Period(second, second);
        }

        private static Period between(LocalDate first, LocalDate next) {
            return new Period(
                    first.atStartOfDay(ZoneOffset.UTC).toEpochSecond(),
                    next.atStartOfDay(ZoneOffset.UTC).toEpochSecond() - 1);
        }
    }
}
