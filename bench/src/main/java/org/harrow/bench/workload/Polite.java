package org.harrow.bench.workload;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.measure.Report;
import org.harrow.bench.web.GeneratedWeb;
import org.harrow.bench.web.Pace;
import org.harrow.bench.web.SmallPages;

/** Many slow hosts and a fixed delay. The servers' own clocks say how close the crawl comes to what that allows. */
final class Polite implements Workload {
    private static final int HOSTS = 5_000;
    private static final int PAGES_PER_HOST = 40;
    private static final Duration LATENCY = Duration.ofMillis(100);
    private static final Duration DELAY = Duration.ofSeconds(3);

    @Override
    public void run(Trial trial, Report report) throws IOException {
        Harrow harrow = trial.harrow().withHeap("512m").withDelay(DELAY.toMillis() + "ms");
        var content = new SmallPages(Math.max(3, trial.scaled(PAGES_PER_HOST)));
        for (int run = 0; run < trial.runs(); run++) {
            try (GeneratedWeb web = new GeneratedWeb(trial.scaled(HOSTS), content, LATENCY)) {
                Race.runHarrow(harrow, web, trial.fresh("harrow"), report);
                judge(web.paces().stream().filter(pace -> pace.requests() > 0).toList(), harrow.name(), report);
            }
        }
    }

    private static void judge(List<Pace> paces, String row, Report report) {
        double cycle = (double) DELAY.plus(LATENCY).toNanos();
        double cycles =
                paces.stream().mapToLong(pace -> pace.requests() - 1).average().orElseThrow();
        double hostSpan = paces.stream()
                .mapToLong(pace -> pace.lastRequest() - pace.firstRequest())
                .average()
                .orElseThrow();
        long first = paces.stream().mapToLong(Pace::firstRequest).min().orElseThrow();
        long last = paces.stream().mapToLong(Pace::lastRequest).max().orElseThrow();
        long shortest = paces.stream().mapToLong(Pace::shortestGap).min().orElseThrow();
        report.add(row, "Of allowed rate %", 100 * cycles * cycle / (last - first));
        report.add(row, "Once a host has begun %", 100 * cycles * cycle / hostSpan);
        report.add(row, "Shortest gap ms", shortest / 1e6);
        report.check(shortest >= DELAY.toNanos(), "a gap was only " + shortest / 1e6 + " ms");
    }
}
