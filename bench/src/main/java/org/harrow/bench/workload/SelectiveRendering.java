package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.crawler.Harvest;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Usage;
import org.harrow.bench.web.GeneratedWeb;
import org.harrow.bench.web.ScriptedPages;
import org.harrow.bench.web.Web;
import org.harrow.itest.CrawlLogLine;

/** Rendering only the pages that need it, against rendering all, on sites where one page in ten does. */
final class SelectiveRendering implements Workload {
    private static final int HOSTS = 2;
    private static final int PAGES_PER_HOST = 200;
    private static final String RATE = "Pages/s";

    @Override
    public void run(Trial trial, Report report) throws IOException {
        int pages = Math.max(10, trial.scaled(PAGES_PER_HOST));
        try (Web web = new GeneratedWeb(HOSTS, new ScriptedPages(pages), Duration.ZERO)) {
            for (int run = 0; run < trial.runs(); run++) {
                Set<String> selective = crawl("auto", trial, web, HOSTS * pages, report);
                report.check(
                        selective.equals(crawl("always", trial, web, HOSTS * pages, report)),
                        "the two modes captured different URLs");
            }
        }
        report.note("auto / always: " + Report.number(report.median("auto", RATE) / report.median("always", RATE))
                + " times the pages per second");
    }

    private static Set<String> crawl(String mode, Trial trial, Web web, int pages, Report report) throws IOException {
        Harrow base = trial.harrow();
        List<String> settings = Stream.concat(base.settings().stream(), Stream.of("render.mode=" + mode))
                .toList();
        Path folder = trial.fresh(mode);
        Usage usage = new Harrow(base.javaOptions(), settings, base.delay()).crawl(web, folder);
        Harvest harvest = Harvest.in(folder);
        harvest.validate(folder);
        long expected = web.pages().orElseThrow();
        report.check(
                harvest.pages().size() == expected,
                mode + " captured " + harvest.pages().size() + " of " + expected + " URLs");
        report.add(mode, "Wall s", usage.wallSeconds());
        report.add(mode, RATE, pages / usage.wallSeconds());
        report.add(mode, "Pages", pages);
        try (Stream<String> log = Files.lines(folder.resolve(Harrow.JOB + "/latest/logs/crawl.log"))) {
            report.add(mode, "Rendered", (double)
                    log.filter(line -> CrawlLogLine.parse(line).annotations().contains("rendered"))
                            .count());
        }
        report.add(mode, "URLs captured", harvest.pages().size());
        return harvest.pages();
    }
}
