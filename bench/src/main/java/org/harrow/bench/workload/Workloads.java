package org.harrow.bench.workload;

import java.time.Duration;
import java.util.List;
import org.harrow.bench.web.GeneratedWeb;
import org.harrow.bench.web.LargeFiles;
import org.harrow.bench.web.Manual;
import org.harrow.bench.web.Nginx;
import org.harrow.bench.web.SmallPages;
import org.harrow.bench.workload.SeedLoading.Source;

/** Every workload, at its full size. */
public final class Workloads {
    /** A workload with its name on the command line, and the figure that it should reach. */
    public record Entry(String name, String goal, Workload workload) {}

    public static final List<Entry> ALL = List.of(
            new Entry(
                    "docs",
                    "7 times Heritrix, 3 times wget, 400 MB, WARCs within 5% of Heritrix's, under 1% missed guesses",
                    manuals(Manual.DOCS, false)),
            new Entry("held-out", "6 times Heritrix, 2 times wget", manuals(Manual.HELD_OUT, false)),
            new Entry("docs-tls", "5 times Heritrix", manuals(Manual.DOCS, true)),
            new Entry(
                    "heritrix-job",
                    "Heritrix's stock job file captures the same pages in both crawlers, guessed links aside",
                    new StockJob()),
            new Entry(
                    "small-pages",
                    "8 times Heritrix",
                    new Race((trial, _) -> new GeneratedWeb(trial.scaled(1_000), new SmallPages(500), Duration.ZERO))),
            new Entry("polite", "95% of the allowed rate, no gap too short, in a 512 MB heap", new Polite()),
            new Entry(
                    "large-files",
                    "2 times Heritrix, in constant memory",
                    new Race((trial, _) ->
                            new GeneratedWeb(4, new LargeFiles(trial.scaled(500_000_000)), Duration.ZERO))),
            new Entry(
                    "start-up",
                    "under 2.5 s",
                    new Race((_, _) -> new GeneratedWeb(1, new SmallPages(10), Duration.ZERO))),
            new Entry(
                    "render",
                    "selective rendering 4 times as fast as rendering all, with the same captures",
                    new SelectiveRendering()),
            new Entry("seeds-file-1m", "15 s", new SeedLoading(Source.FILE, 1_000_000, 200)),
            new Entry("seeds-file-10m", "150 s", new SeedLoading(Source.FILE, 10_000_000, 200)),
            new Entry("seeds-postgresql-1m", "15 s", new SeedLoading(Source.POSTGRESQL, 1_000_000, 200)),
            new Entry("seeds-postgresql-10m", "150 s", new SeedLoading(Source.POSTGRESQL, 10_000_000, 200)),
            new Entry("seeds-hosts", "45 s", new SeedLoading(Source.FILE, 1_000_000, 1_000_000)),
            new Entry("crash", "nothing lost, nothing twice, and about 2 s repeated for each kill", new Crashes()),
            new Entry(
                    "hostile",
                    "each limit marked and 5 GB stored whole in a 256 MB heap, while other hosts keep their pace",
                    new Hostile()),
            new Entry(
                    "scale",
                    "250 bytes for each URL, half the rate at the end, a restart in 30 s",
                    new LargeFrontier()),
            new Entry("hot-deploy", "a plug-in joins in 1 s, and leaves no class loader behind", new DeployCycles()),
            new Entry("cluster", "three workers 2.5 times as fast as one", new Cluster()),
            new Entry("search", "a query over 100,000 pages in under 100 ms", new SearchTimes()),
            new Entry("commands", "no command grows faster than it must", new CommandTimes()));

    private Workloads() {}

    private static Workload manuals(List<Manual> manuals, boolean secure) {
        return new Race((trial, folder) -> new Nginx(folder, manuals, trial.scaled(12), secure));
    }
}
