package org.harrow.itest.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.CrawlLogLine;
import org.harrow.itest.HarrowProcess;

/** The processes of one crawl, each known by the name of its folder. Closing it kills those that still run. */
final class Workers implements AutoCloseable {
    static final Duration DELAY = Duration.ofMillis(100);

    private final Path folder;
    private final List<String> common = new ArrayList<>();
    private final Map<String, HarrowProcess> processes = new HashMap<>();

    Workers(Path folder, String brokers, String name, String... options) {
        this.folder = folder;
        common.addAll(List.of("--cluster", brokers, "--name", name, "--delay", DELAY.toMillis() + "ms"));
        // The sites' pages differ only in their numbers, as those of a trap do.
        common.addAll(List.of(
                "--set", "traps.allow=.", "--set", "cluster.partitions=6", "--set", "cluster.session-timeout=8s"));
        common.addAll(List.of(options));
    }

    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    HarrowProcess start(String worker, List<String> words) throws IOException {
        HarrowProcess process = HarrowProcess.in(folder)
                .start(Stream.of(List.of("crawl", "--out", worker), common, words)
                        .flatMap(List::stream)
                        .toArray());
        processes.put(worker, process);
        return process;
    }

    HarrowProcess get(String worker) {
        return processes.get(worker);
    }

    /** Runs a command on the worker's job. */
    HarrowProcess ask(String worker, String... words) throws IOException {
        return HarrowProcess.in(folder)
                .run(Stream.concat(Stream.of(words), Stream.of("--out", worker)).toArray());
    }

    Archive archive(String worker) {
        return Archive.of(folder.resolve(worker));
    }

    /** The pages in the worker's crawl.log so far. */
    List<String> pages(String worker) throws IOException {
        return archive(worker).crawlLog().stream()
                .filter(line -> line.status() == 200 && !line.url().endsWith(".png"))
                .map(CrawlLogLine::url)
                .toList();
    }

    void awaitPages(String worker, int count) {
        get(worker)
                .await(
                        worker + " capturing " + count + " pages",
                        () -> pages(worker).size() >= count);
    }

    List<String> captured(String... workers) throws IOException {
        List<String> urls = new ArrayList<>();
        for (String worker : workers) {
            urls.addAll(archive(worker).capturedUrls());
        }
        return urls;
    }

    @Override
    public void close() {
        processes.values().forEach(HarrowProcess::close);
    }
}
