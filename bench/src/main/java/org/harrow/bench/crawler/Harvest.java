package org.harrow.bench.crawler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.harrow.api.url.WebUrl;
import org.harrow.bench.measure.Timed;
import org.harrow.testkit.internal.Folders;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcTruncationReason;
import org.netpreserve.jwarc.tools.WarcTool;

/**
 * What a crawler's WARCs hold, read in the same way for all.
 *
 * @param pages the distinct URLs that were answered with 200 and stored whole
 * @param misses the other responses
 */
public record Harvest(List<Path> warcs, long bytes, Set<String> pages, long misses) {
    public static Harvest in(Path folder) throws IOException {
        List<Path> warcs = Folders.files(folder).stream()
                .filter(file -> file.toString().endsWith(".warc.gz"))
                .toList();
        Set<String> pages = new HashSet<>();
        long bytes = 0;
        long misses = 0;
        for (Path warc : warcs) {
            bytes += Files.size(warc);
            try (WarcReader reader = new WarcReader(warc)) {
                for (WarcRecord record : reader) {
                    if (record instanceof WarcResponse response
                            && response.target().startsWith("http")) {
                        if (response.http().status() == 200
                                && response.truncated() == WarcTruncationReason.NOT_TRUNCATED) {
                            pages.add(WebUrl.parse(response.target()).toString());
                        } else {
                            misses++;
                        }
                    }
                }
            }
        }
        return new Harvest(warcs, bytes, pages, misses);
    }

    /** The other's pages that this lacks, sorted. */
    public List<String> lacking(Harvest other) {
        return other.pages.stream()
                .filter(page -> !pages.contains(page))
                .sorted()
                .toList();
    }

    /** Runs {@code jwarc validate}, and throws with its words if it objects. */
    public void validate(Path folder) throws IOException {
        List<Object> command =
                new ArrayList<>(List.of(Timed.jdkTool("java"), "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(WarcTool.class.getName(), "validate"));
        command.addAll(warcs);
        Timed.run(folder, command);
    }
}
