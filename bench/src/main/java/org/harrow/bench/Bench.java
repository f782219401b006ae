package org.harrow.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.harrow.bench.crawler.Crawler;
import org.harrow.bench.crawler.Harrow;
import org.harrow.bench.crawler.Heritrix;
import org.harrow.bench.crawler.Wget;
import org.harrow.bench.measure.Report;
import org.harrow.bench.workload.Trial;
import org.harrow.bench.workload.Workloads;
import org.harrow.testkit.internal.Folders;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs workloads and prints their reports. Exits with 1 if a check fails; a missed goal is only a figure. */
@Command(name = "bench/run", showDefaultValues = true, sortOptions = false)
public final class Bench implements Callable<Integer> {
    enum Peer {
        HERITRIX,
        WGET,
        NONE
    }

    @Parameters(arity = "1..*", paramLabel = "WORKLOAD", description = "See below; or all.")
    List<String> names = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "How often each crawler runs.")
    int runs = 3;

    @Option(
            names = "--peers",
            split = ",",
            paramLabel = "PEER",
            defaultValue = "heritrix,wget",
            description = "Or none.")
    List<Peer> peers = new ArrayList<>();

    @Option(names = "--scale", paramLabel = "FRACTION", description = "The share of the full size.")
    double scale = 1;

    @Option(names = "--seed", paramLabel = "N", description = "For the moments of the kills.")
    long seed = 1;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for Harrow's crawls.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--work", paramLabel = "DIR", description = "Where to work, and to leave the last run's files.")
    Optional<Path> work = Optional.empty();

    @Option(names = "--help", usageHelp = true, hidden = true)
    boolean help;

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        CommandLine line = new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true);
        line.getCommandSpec().usageMessage().footer("%nWorkloads: " + knownNames());
        System.exit(line.execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        List<Workloads.Entry> chosen = Workloads.ALL.stream()
                .filter(entry -> names.contains(entry.name()) || names.equals(List.of("all")))
                .toList();
        if (chosen.size() < names.size() || runs < 1 || !(scale > 0)) {
            System.err.println("Give a positive --runs and --scale, and name each workload once: " + knownNames());
            return 2;
        }
        Path root = work.isPresent() ? work.get().toAbsolutePath() : Files.createTempDirectory("harrow-bench-");
        Harrow harrow = new Harrow(System.getenv().getOrDefault("JAVA_OPTS", ""), settings, "0");
        System.out.printf(
                "%d processors, Java %s, scale %s, runs: %d%n",
                Runtime.getRuntime().availableProcessors(), Runtime.version(), scale, runs);
        if (!harrow.equals(Harrow.plain())) {
            System.out.println("Harrow does not run as shipped: " + harrow.javaOptions() + " " + settings);
        }
        boolean passed = true;
        for (Workloads.Entry entry : chosen) {
            passed &= run(entry, new Trial(root.resolve(entry.name()), runs, scale, seed, harrow, crawlers()));
        }
        if (passed && work.isEmpty()) {
            Folders.delete(root);
        }
        return passed ? 0 : 1;
    }

    private boolean run(Workloads.Entry entry, Trial trial) throws IOException {
        System.out.printf("%n## %s%n%nGoal at full scale: %s.%n%n", entry.name(), entry.goal());
        Report report = new Report();
        try {
            entry.workload().run(trial, report);
        } catch (IOException | AssertionError e) {
            report.check(false, String.valueOf(e.getMessage()));
        }
        if (!report.passed() || work.isPresent()) {
            report.note("The files are in " + trial.folder());
        } else {
            Folders.delete(trial.folder());
        }
        System.out.print(report);
        return report.passed();
    }

    private List<Crawler> crawlers() {
        return peers.stream()
                .filter(peer -> peer != Peer.NONE)
                .<Crawler>map(peer -> peer == Peer.HERITRIX ? new Heritrix() : new Wget())
                .toList();
    }

    private static String knownNames() {
        return Workloads.ALL.stream().map(Workloads.Entry::name).collect(Collectors.joining(", "));
    }
}
