package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;

/** Grows a frontier to 50,000,000 URLs: a seed on each host, and then batches that add one link to every host. */
final class LargeFrontier implements Workload {
    private static final int HOSTS = 1_000_000;
    private static final int BATCHES = 49;

    /** How many batches give the rate at the start, and at the end. */
    private static final int SAMPLE = 5;

    @Override
    public void run(Trial trial, Report report) throws IOException {
        MadeUpUrls urls = new MadeUpUrls(trial.scaled(HOSTS));
        long total = urls.hosts() * (BATCHES + 1L);
        String row = Report.number((double) total) + " URLs";
        Path input = trial.fresh("input");
        Path seeds = MadeUpUrls.write(input.resolve("seeds.txt"), 0, urls.hosts(), urls::front);
        List<String> settings = List.of("seeds.file=" + seeds, "action.interval=100ms");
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
        double first = 0;
        double last = 0;
        for (int batch = 1; batch <= BATCHES; batch++) {
            Path file = MadeUpUrls.write(
                    input.resolve("links.s.schedule"),
                    batch * size,
                    (batch + 1) * size,
                    number -> "F+ " + urls.url(number) + " LL " + urls.url(number - size));
            double seconds = job.take(file);
            System.err.printf("  batch %d of %d: %,.0f URLs/s%n", batch, BATCHES, size / seconds);
            first += batch <= SAMPLE ? seconds : 0;
            last += batch > BATCHES - SAMPLE ? seconds : 0;
        }
        report.add(row, "URLs/s at start", SAMPLE * size / first);
        report.add(row, "URLs/s at end", SAMPLE * size / last);
        report.add(row, "End/start", first / last);
    }
}
