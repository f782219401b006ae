package org.harrow.bench.workload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.bench.measure.Report;
import org.harrow.bench.measure.Usage;
import org.harrow.testkit.internal.PostgresServer;

/** Queues a long list of seeds in a small heap. */
record SeedLoading(Source source, int seeds, int hosts) implements Workload {
    enum Source {
        FILE,
        POSTGRESQL
    }

    @Override
    public void run(Trial trial, Report report) throws IOException {
        int count = trial.scaled(seeds);
        MadeUpUrls urls = new MadeUpUrls(Math.min(hosts, count));
        Path file = MadeUpUrls.write(trial.fresh("input").resolve("seeds.txt"), 0, count, urls::url);
        if (source == Source.FILE) {
            measure(List.of("seeds.file=" + file), trial, report);
            return;
        }
        try (PostgresServer server = PostgresServer.create()) {
            server.execute("create table sites (url text)");
            server.copy(file, "sites");
            server.execute("vacuum analyze sites");
            measure(
                    List.of(
                            "seeds.jdbc.url=" + server.jdbcUrl(),
                            "seeds.jdbc.user=" + PostgresServer.USER,
                            "seeds.jdbc.password=" + PostgresServer.PASSWORD,
                            "seeds.jdbc.query=select url from sites"),
                    trial,
                    report);
        }
    }

    private void measure(List<String> settings, Trial trial, Report report) throws IOException {
        int count = trial.scaled(seeds);
        String row = Report.number(count) + " seeds";
        for (int run = 0; run < trial.runs(); run++) {
            try (PausedJob job = new PausedJob(trial.harrow().withHeap("256m"), trial.fresh("harrow"), settings)) {
                double seconds = job.awaitSeeds();
                long queued = job.queued();
                report.check(queued == count, queued + " of " + count + " seeds were queued");
                Usage usage = job.stop();
                report.add(row, new Usage(seconds, usage.cpuSeconds(), usage.peakMegabytes()));
                report.add(row, "Seeds/s", count / seconds);
                report.add(row, "State MB", job.stateBytes() / 1e6);
            }
        }
    }
}
