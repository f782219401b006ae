package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Path;
import org.harrow.bench.measure.Report;
import org.harrow.itest.HeapCensus;
import org.harrow.itest.LiveCrawl;
import org.harrow.itest.PluginJar;

/** Deploys and removes a plug-in again and again in one crawl, and looks at what stays on the heap. */
final class DeployCycles implements Workload {
    private static final int CYCLES = 200;
    private static final String FILE = "cycled.jar";
    private static final String ROW = "Harrow";
    /** The crawl goes on meanwhile, and its database's cache grows with the pages. */
    private static final long TOLERATED_GROWTH = 10_000_000;

    @Override
    public void run(Trial trial, Report report) throws IOException {
        for (int run = 0; run < trial.runs(); run++) {
            Path folder = trial.fresh("harrow");
            byte[] plugin = PluginJar.configurable("cycled").build(folder);
            try (LiveCrawl crawl = new LiveCrawl(folder, "")) {
                // The first cycle loads Harrow's own classes for deploying.
                cycle(crawl, plugin, report);
                HeapCensus before = HeapCensus.of(crawl.harrow(), folder);
                double slowest = 0;
                for (int i = 0; i < trial.scaled(CYCLES); i++) {
                    slowest = Math.max(slowest, cycle(crawl, plugin, report));
                }
                HeapCensus after = HeapCensus.of(crawl.harrow(), folder);
                crawl.finish();

                report.add(ROW, "Slowest join ms", slowest);
                report.add(ROW, "Class loaders before", (double) before.bundleClassLoaders());
                report.add(ROW, "Class loaders after", (double) after.bundleClassLoaders());
                report.add(ROW, "Heap before MB", before.bytes() / 1e6);
                report.add(ROW, "Heap after MB", after.bytes() / 1e6);
                report.check(
                        after.bundleClassLoaders() <= before.bundleClassLoaders(), "class loaders were left behind");
                report.check(after.bytes() - before.bytes() < TOLERATED_GROWTH, "the heap grew");
            }
        }
    }

    /** Returns the milliseconds from writing the jar until the console says that the job has it. */
    private static double cycle(LiveCrawl crawl, byte[] plugin, Report report) throws IOException {
        long start = System.nanoTime();
        String remark = crawl.drop(FILE, plugin);
        double millis = (System.nanoTime() - start) / 1e6;
        report.check(remark.contains("deployed"), remark);
        report.add(ROW, "Join ms", millis);
        crawl.awaitWholePage();
        crawl.remove(FILE);
        return millis;
    }
}
