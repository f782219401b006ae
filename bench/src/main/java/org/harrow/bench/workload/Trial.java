package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.harrow.bench.crawler.Crawler;
import org.harrow.bench.crawler.Harrow;
import org.harrow.testkit.internal.Folders;

/**
 * How a workload is to be run.
 *
 * @param folder for all its files
 * @param scale the share of the full size
 * @param seed for whatever is random
 */
public record Trial(Path folder, int runs, double scale, long seed, Harrow harrow, List<Crawler> peers) {
    /** The share of a full size; at least 1. */
    int scaled(int full) {
        return (int) Math.max(1, Math.round(full * scale));
    }

    /** An empty folder. The last run's files stay until the next one asks for the same name. */
    Path fresh(String name) throws IOException {
        Path child = folder.resolve(name.replace(' ', '-'));
        Folders.delete(child);
        return Files.createDirectories(child);
    }
}
