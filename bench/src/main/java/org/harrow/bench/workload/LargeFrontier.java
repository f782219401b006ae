package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;

/** Grows a frontier to 50,000,000 URLs: a seed on each host, and then rounds in which a page of every host brings seven new links. */
final class LargeFrontier implements Workload {
    private static final int HOSTS = 1_000_000;
    private static final int ROUNDS = 7;
    private static final int FILES_PER_ROUND = 7;
    private static final int LINKS_PER_PAGE = FILES_PER_ROUND;

    @Override
    public void run(Trial trial, Report report) throws IOException {
        MadeUpUrls urls = new MadeUpUrls(trial.scaled(HOSTS));
        long total = urls.hosts() * (ROUNDS * FILES_PER_ROUND + 1L);
        String row = Report.number((double) total) + " URLs";
        Path input = trial.fresh("input");
        Path seeds = MadeUpUrls.write(input.resolve("seeds.txt"), 0, urls.hosts(), urls::front);
        List<String> settings = List.of("seeds.file=" + seeds);
        Harrow harrow = trial.harrow().withHeap("1g");
        for (int run = 0; run < trial.runs(); run++) {
            Path folder = trial.fresh("harrow");
            try (PausedJob job = new PausedJob(harrow, folder, settings)) {
                job.awaitSeeds();
                grow(job, urls, input, row, report);
                report.add(row, "Peak MB", job.kill().peakMegabytes());
                report.add(row, "State bytes/URL", (double) job.stateBytes() / total);
            }
            for (String after : List.of("kill", "stop")) {
                try (PausedJob job = new PausedJob(harrow, folder, settings)) {
                    report.add(row, "Restart after " + after + " s", job.awaitReady());
                    long queued = job.queued();
                    report.check(queued == total, queued + " of " + total + " URLs were queued after a " + after);
                    job.stop();
                }
            }
        }
    }

    private static void grow(PausedJob job, MadeUpUrls urls, Path input, String row, Report report) throws IOException {
        long size = urls.hosts();
        List<Double> rates = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            List<Path> files = new ArrayList<>();
            for (int file = 1; file <= FILES_PER_ROUND; file++) {
                long first = ((long) round * LINKS_PER_PAGE + 1) * size;
                long from = (file - 1) * size;
                files.add(MadeUpUrls.write(input.resolve(file + ".s.schedule"), from, from + size, line -> {
                    long host = line / LINKS_PER_PAGE;
                    String link = urls.url(first + line % LINKS_PER_PAGE * size + host);
                    return "F+ " + link + " LL " + urls.url(first - size + host);
                }));
            }
            rates.add((FILES_PER_ROUND - 1) * size / job.take(files));
            System.err.printf("  round %d of %d: %,.0f URLs/s%n", round + 1, ROUNDS, rates.getLast());
        }
        report.add(row, "URLs/s at start", rates.getFirst());
        report.add(row, "URLs/s at end", rates.getLast());
        report.add(row, "End/start", rates.getLast() / rates.getFirst());
    }
}
