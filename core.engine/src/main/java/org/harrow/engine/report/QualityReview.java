package org.harrow.engine.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Printable;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Status;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Table;
import org.harrow.engine.state.Unpacker;

/** quality.csv: a row for each seed, for a curator with a spreadsheet. For one engine thread at a time. */
public final class QualityReview {
    private static final String FILE = "reports/quality.csv";
    /** The byte order mark makes Excel read the file as UTF-8. */
    private static final String HEADER = "\uFEFFseed,pages,bytes,captured,flags,final_url,final_status,embeds_missing,"
            + "embeds_blocked,trap_cuts,urls_left,stopped_because,pages_change,bytes_change,source";

    private static final Pattern ROW_START = Pattern.compile("(?:\"(.*?)\"|([^,]*)),(\\d+),(\\d+),");
    private static final String IMPORTED = "previous-launch-read";

    private final CrawlState state;
    private final SeedTable seeds;
    private final Table previous;
    private final Path launchDirectory;
    private boolean hasPrevious;

    public QualityReview(CrawlState state, SeedTable seeds, Path launchDirectory) {
        this.state = state;
        this.seeds = seeds;
        this.previous = state.table("previous-launch");
        this.launchDirectory = launchDirectory;
    }

    public void write(Optional<EndReason> reason, Optional<Path> previousLaunch) throws IOException {
        Optional<Path> earlier =
                previousLaunch.map(launch -> launch.resolve(FILE)).filter(Files::exists);
        hasPrevious = earlier.isPresent();
        if (hasPrevious && !state.recall(IMPORTED).map(Unpacker::text).equals(earlier.map(Path::toString))) {
            read(earlier.get());
        }
        List<String> attributes = seeds.attributeNames();
        ReportFile.write(
                launchDirectory.resolve(FILE),
                header(attributes),
                seeds.all().filter(SeedTable.Entry::listed).map(entry -> row(entry, reason, attributes)));
    }

    /** The header and some rows, for a crawl that has not ended. Any engine thread may call it. */
    public static List<String> excerpt(CrawlState state, SeedTable seeds, long skip, int limit) {
        QualityReview review = new QualityReview(state, seeds, Path.of(""));
        List<String> attributes = seeds.attributeNames();
        Stream<String> rows = seeds.all()
                .filter(SeedTable.Entry::listed)
                .skip(skip)
                .limit(limit)
                .map(entry -> review.row(entry, Optional.empty(), attributes));
        List<String> lines = new ArrayList<>(List.of(header(attributes)));
        rows.forEach(lines::add);
        return lines;
    }

    private static String header(List<String> attributes) {
        return HEADER + attributes.stream().map(name -> "," + cell(name)).collect(Collectors.joining());
    }

    private void read(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            lines.map(ROW_START::matcher).filter(Matcher::lookingAt).forEach(row -> {
                String seed = row.group(1) == null ? row.group(2) : row.group(1).replace("\"\"", "\"");
                Packer figures =
                        new Packer().number(Long.parseLong(row.group(3))).number(Long.parseLong(row.group(4)));
                state.atomically(() -> previous.put(Keys.of(seed), figures.toBytes()));
                state.commitIfLarge();
            });
        } catch (UncheckedIOException e) {
            // Someone has saved the earlier review in another encoding; this one can do without the comparison.
            hasPrevious = false;
            return;
        }
        state.remember(IMPORTED, new Packer().text(file.toString()));
    }

    private String row(SeedTable.Entry entry, Optional<EndReason> reason, List<String> attributes) {
        Seed seed = entry.seed();
        SeedOutcome own = seeds.outcome(entry.id());
        SeedOutcome last = own.joinedSeed() == 0 ? own : seeds.outcome(own.joinedSeed());
        SeedOutcome.Fetch end = last.fetches().isEmpty() ? null : last.fetches().getLast();
        WebUrl finalUrl = end == null ? seed.url() : WebUrl.parse(end.url());
        int status = end == null ? Status.UNTRIED : end.status();
        long pages = own.get(SeedOutcome.Figure.PAGES);
        long bytes = own.get(SeedOutcome.Figure.BYTES);
        long left = own.get(SeedOutcome.Figure.LEFT)
                + own.get(SeedOutcome.Figure.OVER_BUDGET)
                + (own.fetches().isEmpty() && !own.isWithdrawn() && own.get(SeedOutcome.Figure.OVER_BUDGET) == 0
                        ? 1
                        : 0);
        boolean captured = Tally.isCapture(status);

        StringJoiner flags = new StringJoiner(" ");
        if (!site(finalUrl).equals(site(seed.url()))) {
            flags.add("left-site");
        }
        if (pages == 1 && left == 0) {
            flags.add("one-page");
        }
        StringBuilder row = new StringBuilder(200).append(cell(seed.url().toString()));
        row.append(',')
                .append(pages)
                .append(',')
                .append(bytes)
                .append(captured ? ",yes," : ",no,")
                .append(flags);
        row.append(',').append(cell(finalUrl.toString())).append(',').append(status);
        row.append(',')
                .append(own.get(SeedOutcome.Figure.EMBEDS_MISSING))
                .append(',')
                .append(own.get(SeedOutcome.Figure.EMBEDS_BLOCKED));
        row.append(',')
                .append(own.get(SeedOutcome.Figure.TRAP_CUTS))
                .append(',')
                .append(left);
        row.append(',')
                .append(cell(whyStopped(own, last, status, left, reason)))
                .append(',');
        byte[] before = hasPrevious ? previous.get(Keys.of(seed.url().toString())) : null;
        if (before == null) {
            row.append(',');
        } else {
            Unpacker figures = new Unpacker(before);
            row.append(pages - figures.number()).append(',').append(bytes - figures.number());
        }
        row.append(',').append(cell(seed.source()));
        attributes.forEach(name -> row.append(',').append(cell(seed.attributes().getOrDefault(name, ""))));
        return row.toString();
    }

    private static String whyStopped(
            SeedOutcome own, SeedOutcome last, int status, long left, Optional<EndReason> reason) {
        if (own.isWithdrawn()) {
            return "withdrawn";
        } else if (status < 0 || status >= 400) {
            return last.reason().isEmpty() ? "the seed was answered with " + status : last.reason();
        } else if (own.get(SeedOutcome.Figure.OVER_BUDGET) > 0) {
            return "its budget is spent";
        } else if (left > 0) {
            return reason.map(
                            ended -> ended == EndReason.EXHAUSTED ? "its host is parked or over budget" : ended.words())
                    .orElse("still crawling");
        } else if (own.joinedSeed() != 0) {
            return "it redirects to another seed";
        }
        return Tally.isCapture(status) ? "exhausted" : "its redirect was not followed";
    }

    private static String site(WebUrl url) {
        return url.host().startsWith("www.") ? url.host().substring("www.".length()) : url.host();
    }

    /** Quoted as RFC 4180 says; text that a spreadsheet would run as a formula gets an apostrophe. */
    private static String cell(String text) {
        String safe = Printable.line(text);
        String start = safe.stripLeading();
        if (!start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0) {
            safe = "'" + safe;
        }
        boolean quoted = safe.indexOf(',') >= 0 || safe.indexOf('"') >= 0 || safe.indexOf(';') >= 0;
        return quoted ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}
