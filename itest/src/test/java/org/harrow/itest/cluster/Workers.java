package org.harrow.itest.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.CrawlLogLine;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.console.ServedConsole;

/**
 * The workers of one crawl, each known by a short name. One is a process of its own, or a job of the container that the
 * tests share, which starts and answers far sooner. Closing it ends those that still run.
 */
final class Workers implements AutoCloseable {
    static final Duration DELAY = Duration.ofMillis(300);
    static final int PARTITIONS = 6;

    private final Path folder;
    private final ServedConsole container;
    private final String name;
    private final List<String> settings = new ArrayList<>();
    private final Map<String, HarrowProcess> processes = new HashMap<>();
    private final Map<String, Path> jobs = new HashMap<>();

    /** Settings are written {@code KEY=VALUE}. */
    Workers(Path folder, ServedConsole container, String brokers, String name, String... more) {
        this.folder = folder;
        this.container = container;
        this.name = name;
        settings.addAll(List.of(
                "cluster.brokers=" + brokers,
                "name=" + name,
                "cluster.partitions=" + PARTITIONS,
                "cluster.session-timeout=6s",
                "politeness.min-delay=" + DELAY.toMillis() + "ms",
                "politeness.max-delay=" + DELAY.toMillis() + "ms",
                "action.initial-delay=0",
                "action.interval=200ms",
                // The sites' pages differ only in their numbers, as those of a trap do.
                "traps.allow=."));
        settings.addAll(List.of(more));
    }

    /** Starts the worker as a process. */
    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    HarrowProcess start(String worker, List<String> seeds, String... more) throws IOException {
        List<String> words = new ArrayList<>(List.of("crawl", "--out", worker));
        words.addAll(seeds);
        with(more)
                .forEach((key, value) -> words.addAll(
                        switch (key) {
                            case "cluster.brokers" -> List.of("--cluster", value);
                            case "name" -> List.of("--name", value);
                            default -> List.of("--set", key + "=" + value);
                        }));
        HarrowProcess process = HarrowProcess.warm(folder).start(words.toArray());
        processes.put(worker, process);
        return process;
    }

    /** Starts the worker as a job of the container. */
    void launch(String worker, List<String> seeds, String... more) throws IOException {
        tryLaunch(worker, seeds, more).expect(200);
    }

    /** Why the container does not launch such a worker. */
    String refusal(String worker, String... more) throws IOException {
        String answer = tryLaunch(worker, List.of(), more).text();
        await(worker + " being refused", () -> !isLaunched(worker));
        return answer + container.get(path(worker)).text();
    }

    HarrowProcess process(String worker) {
        return processes.get(worker);
    }

    /** Runs a command on a worker that is a job of the container. */
    ServedConsole.Answer ask(String worker, String command, Map<String, ?> arguments) {
        return container.call("POST", path(worker) + "/commands/" + command, arguments);
    }

    void order(String worker, String command, Map<String, ?> arguments) {
        ask(worker, command, arguments).expect(200);
    }

    /** A tab of the job in the console. */
    String page(String worker, String tab) {
        return container.get("/jobs/" + job(worker) + tab).expect(200).text();
    }

    void awaitState(String worker, String state) {
        container.awaitState(job(worker), state);
    }

    /** Waits for the end of a worker that is a job of the container, and returns the reason. */
    String awaitEnd(String worker) {
        await(worker + " ending", () -> !isLaunched(worker));
        return String.valueOf(container.get(path(worker)).json().get("ended"));
    }

    void await(String what, Callable<Boolean> condition) {
        container.process.await(what, condition);
    }

    Archive archive(String worker) {
        return Archive.of(jobs.getOrDefault(worker, folder.resolve(worker)));
    }

    /** The pages in the worker's crawl.log so far. */
    List<String> pages(String worker) throws IOException {
        return archive(worker).crawlLog().stream()
                .filter(line -> line.status() == 200 && line.url().matches(".*/\\d+"))
                .map(CrawlLogLine::url)
                .toList();
    }

    void awaitPages(String worker, int count) {
        processes
                .getOrDefault(worker, container.process)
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
        jobs.keySet().stream().filter(this::isLaunched).forEach(worker -> ask(worker, "stop", Map.of()));
        jobs.keySet().forEach(this::awaitEnd);
    }

    private ServedConsole.Answer tryLaunch(String worker, List<String> seeds, String... more) throws IOException {
        String yaml = with(more).entrySet().stream()
                .map(setting -> setting.getKey() + ": '" + setting.getValue() + "'\n")
                .collect(Collectors.joining());
        jobs.put(worker, container.job(job(worker), yaml + "seeds.file: seeds.txt\n"));
        Files.write(jobs.get(worker).resolve("seeds.txt"), seeds);
        return ask(worker, "launch", Map.of());
    }

    private boolean isLaunched(String worker) {
        return !List.of("UNBUILT", "NASCENT", "FINISHED")
                .contains(String.valueOf(container.get(path(worker)).json().get("state")));
    }

    private Map<String, String> with(String... more) {
        return Stream.concat(settings.stream(), Stream.of(more))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (_, later) -> later));
    }

    private String path(String worker) {
        return "/api/v1/jobs/" + job(worker);
    }

    private String job(String worker) {
        return name + "-" + worker;
    }
}
