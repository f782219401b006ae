package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.url.WebUrl;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.crawler.Harvest;
import org.harrow.bench.crawler.Heritrix;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.web.Manual;
import org.harrow.bench.web.Nginx;
import org.harrow.bench.web.Web;

/** Both crawlers run the same crawler-beans.cxml, and neither may lack a page that the other reached without a guess. */
record StockJob() implements Workload {
    private static final int STATUS = 1;
    private static final int URL = 3;
    private static final int HOPS = 4;

    @Override
    public void run(Trial trial, Report report) throws IOException {
        try (Web web = new Nginx(trial.fresh("web"), Manual.DOCS, trial.scaled(12), false)) {
            Path theirs = trial.fresh("heritrix");
            String jobFile = Heritrix.stockJob(theirs, web, "");
            report.add("Heritrix", new Heritrix().crawl(theirs, jobFile));

            Path ours = trial.fresh("harrow");
            Path job = Files.createDirectory(ours.resolve(Harrow.JOB));
            Files.writeString(job.resolve("crawler-beans.cxml"), jobFile);
            try (Timed process = trial.harrow().startCrawl(ours, List.of())) {
                report.add("Harrow", process.finish(0));
            }

            Harvest harrow = Harvest.in(ours);
            Harvest heritrix = Harvest.in(theirs);
            report.add("Heritrix", "Pages", heritrix.pages().size());
            report.add("Harrow", "Pages", harrow.pages().size());
            report.check(!heritrix.pages().isEmpty(), "Heritrix captured nothing");
            compare("Harrow", harrow.lacking(heritrix), theirs.resolve("jobs/bench"), report);
            compare("Heritrix", heritrix.lacking(harrow), job, report);
        }
    }

    private static void compare(String crawler, List<String> lacking, Path otherJob, Report report) throws IOException {
        Set<String> guessed = guessed(otherJob);
        List<String> linked =
                lacking.stream().filter(url -> !guessed.contains(url)).toList();
        report.note(
                crawler + " lacks " + (lacking.size() - linked.size()) + " pages that the other reached by a guess");
        report.check(
                linked.isEmpty(),
                crawler + " lacks " + linked.size() + " linked pages, such as "
                        + linked.stream().limit(5).toList());
    }

    private static Set<String> guessed(Path job) throws IOException {
        try (Stream<String> log = Files.lines(job.resolve("latest/logs/crawl.log"))) {
            return log.map(line -> line.split(" +", -1))
                    .filter(columns -> columns[STATUS].equals("200") && columns[HOPS].contains("X"))
                    .map(columns -> WebUrl.parse(columns[URL]).toString())
                    .collect(Collectors.toSet());
        }
    }
}
