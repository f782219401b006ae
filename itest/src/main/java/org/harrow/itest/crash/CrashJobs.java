package org.harrow.itest.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.harrow.itest.Gzip;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.PluginJar;

/** The killed job and the calm one, with their seed list and their plug-in. Both roll WARCs and checkpoint often. */
final class CrashJobs {
    static final String KILLED = "job";
    static final String CALM = "calm";

    private static final String JOB = """
            seeds: {file: ../seeds.csv.gz}
            warc: {max-size: %d, own-file-size: %d, attributes: [site_id]}
            checkpoints: {interval: 300ms}
            """.formatted(Signs.WARC_BYTES, 2 * CrashSites.APPENDED_FILE_BYTES);

    /** Its start takes a while, as that of a real plug-in does. */
    private static final String PLUGIN_LIFECYCLE = """
            public void start(JobContext job) { java.util.concurrent.locks.LockSupport.parkNanos(30_000_000); }
            public void stop() { System.out.println("%s"); }
            """.formatted(Signs.PLUGIN_STOPS);

    private final Path folder;
    private final CrashSites sites;
    private final int budget;
    private final List<byte[]> plugins = new ArrayList<>();

    /** The first site's seed gets the budget. */
    CrashJobs(Path folder, CrashSites sites, int budget) throws IOException {
        this.folder = folder;
        this.sites = sites;
        this.budget = budget;
        for (String job : List.of(CALM, KILLED)) {
            Files.writeString(Files.createDirectories(folder.resolve(job)).resolve("job.yaml"), JOB);
        }
        Path scratch = Files.createDirectories(folder.resolve("plugin-build"));
        for (String version : List.of("1.0.0", "2.0.0")) {
            plugins.add(new PluginJar("marker", version)
                    .processor("stage = Stage.REVIEW", "visit.annotate(\"" + version + "\");", PLUGIN_LIFECYCLE)
                    .build(scratch));
        }
        Files.createDirectories(folder.resolve("plugins"));
        swapPlugin();
    }

    /** An endless list repeats its first seed too often to be loaded, and so never gets to the other sites. */
    void writeSeeds(boolean endless) throws IOException {
        String first = sites.seed(0) + ",site-0," + budget + "\n";
        StringBuilder others = new StringBuilder();
        for (int site = 1; site < CrashSites.COUNT; site++) {
            others.append(sites.seed(site)).append(",site-").append(site).append(",\n");
        }
        Files.write(
                folder.resolve("seeds.csv.gz"),
                Gzip.repeating(
                        "url,site_id,budget\n" + first,
                        first.repeat(100_000).getBytes(UTF_8),
                        endless ? 1_000 : 0,
                        others.toString()));
    }

    void swapPlugin() throws IOException {
        Collections.reverse(plugins);
        Files.write(folder.resolve("plugins/marker.jar"), plugins.getFirst());
    }

    HarrowProcess crawl(String job, String delay, int maxPages) throws IOException {
        return HarrowProcess.in(folder)
                .start("crawl", "--out", job, "--plugins", "plugins", "--delay", delay, "--max-pages", maxPages);
    }
}
