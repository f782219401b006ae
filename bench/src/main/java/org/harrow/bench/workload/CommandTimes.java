package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.web.GeneratedWeb;
import org.harrow.bench.web.SmallPages;

/** Times each command, as a whole process, on a small and a large job whose sites are half crawled. */
final class CommandTimes implements Workload {
    private static final int SMALL = 1_000;
    private static final int LARGE = 1_000_000;
    static final int PAGES_PER_HOST = 500;

    /** In these, SEED stands for a seed's URL. */
    private static final List<String> ON_A_FINISHED_JOB =
            List.of("status", "settings", "checkpoints", "why SEED", "why SEEDnever-seen", "wacz");

    /** Those that remove URLs come last. */
    private static final List<String> ON_A_PAUSED_JOB = List.of(
            "status",
            "queues",
            "chains",
            "report",
            "checkpoint",
            "why SEED",
            "why SEEDnever-seen",
            "set politeness.max-delay 10s",
            "add-seeds SEEDadded",
            "pause-host SEED",
            "resume-host SEED",
            "exclude 7[.]html --preview",
            "exclude 7[.]html",
            "withdraw SEED");

    @Override
    public void run(Trial trial, Report report) throws IOException {
        for (int run = 0; run < trial.runs(); run++) {
            measure(SMALL, trial, report);
            measure(Math.max(2 * SMALL, trial.scaled(LARGE)), trial, report);
        }
    }

    private static void measure(int pages, Trial trial, Report report) throws IOException {
        Path folder = trial.fresh("harrow");
        String column = Report.number(pages) + " URLs, s";
        try (var web = new GeneratedWeb(2 * pages / PAGES_PER_HOST, new SmallPages(PAGES_PER_HOST), Duration.ZERO)) {
            String seed = web.seeds().getFirst();
            Path seeds = Files.write(folder.resolve("seeds.txt"), web.seeds());
            Files.writeString(seeds, PageTimes.missingUrl(seed) + "\n", StandardOpenOption.APPEND);
            String rejected = Pattern.quote(PageTimes.rejectedUrl(seed));
            try (Timed crawl = trial.harrow()
                    .startCrawl(
                            folder,
                            List.of("--seeds", seeds, "--delay", 0, "--max-pages", pages, "--exclude", rejected))) {
                crawl.finish(0);
            }
            for (String command : ON_A_FINISHED_JOB) {
                report.add(command, column, seconds(folder, onJob(command, seed)));
            }
            report.add("verify", column, seconds(folder, List.of("verify", Harrow.JOB)));
            new PageTimes(folder, seed, report, column).measure(2 * pages);
            try (PausedJob job = new PausedJob(
                    trial.harrow(), folder, List.of("seeds.file=" + seeds, "limits.max-pages=" + 2 * pages))) {
                report.add("crawl --paused, until ready", column, job.awaitReady());
                for (String command : ON_A_PAUSED_JOB) {
                    report.add("live: " + command, column, seconds(folder, onJob(command, seed)));
                }
                long start = System.nanoTime();
                job.stop();
                report.add("live: stop, until it has ended", column, (System.nanoTime() - start) / 1e9);
            }
        }
    }

    private static List<String> onJob(String command, String seed) {
        List<String> words =
                new ArrayList<>(List.of(command.replace("SEED", seed).split(" ", -1)));
        words.addAll(List.of("--out", Harrow.JOB));
        return words;
    }

    private static double seconds(Path folder, List<String> words) throws IOException {
        try (Timed process = Harrow.plain().start(folder, words)) {
            return process.finish(0).wallSeconds();
        }
    }
}
