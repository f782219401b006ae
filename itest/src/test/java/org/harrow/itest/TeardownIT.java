package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.Served.NO_DELAY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that are torn down leave nothing in the container. It reads the process's threads and files from /proc. */
@EnabledOnOs(OS.LINUX)
class TeardownIT {
    private static final int JOBS = 20;

    /** Less than one job's tables of recent links alone. */
    private static final long BYTES_FOR_EACH_JOB = 100_000;

    @TempDir
    Path folder;

    @Test
    void twentyJobsLeaveNoThreadsFilesOrHeap() throws IOException {
        try (Site site = Site.plain().page("/", "/a").page("/a");
                Served served = new Served(HarrowProcess.in(folder))) {
            HarrowProcess harrow = served.process();
            crawl(served, site, "first", 2);
            long heap = HeapCensus.of(harrow, folder).bytes();
            int threads = entries(harrow, "task").size();
            int files = entries(harrow, "fd").size();

            crawl(served, site, "job", JOBS);

            assertThat(site.requested()).filteredOn("/a"::equals).hasSize(2 + JOBS);
            assertThat(openFiles(harrow)).noneMatch(file -> file.matches(".*/jobs/(first|job)\\d.*"));
            // The JVM's own pools vary a little; whatever each job left would count twenty times.
            harrow.await("its threads ending", () -> entries(harrow, "task").size() < threads + JOBS / 2);
            harrow.await("its sockets closing", () -> entries(harrow, "fd").size() < files + JOBS / 2);
            assertThat(HeapCensus.of(harrow, folder).bytes()).isLessThan(heap + JOBS * BYTES_FOR_EACH_JOB);
        }
    }

    private static void crawl(Served served, Site site, String prefix, int jobs) throws IOException {
        List<String> commands = new ArrayList<>();
        for (int job = 0; job < jobs; job++) {
            String name = prefix + job;
            commands.add("create " + name + " " + site.url("/") + NO_DELAY);
            commands.addAll(List.of("launch " + name, "wait " + name, "teardown " + name));
        }
        served.run(commands.toArray(String[]::new));
    }

    private static List<String> openFiles(HarrowProcess harrow) throws IOException {
        List<String> files = new ArrayList<>();
        for (Path descriptor : entries(harrow, "fd")) {
            try {
                files.add(Files.readSymbolicLink(descriptor).toString());
            } catch (IOException _) {
                // It has just been closed.
            }
        }
        return files;
    }

    private static List<Path> entries(HarrowProcess harrow, String kind) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(harrow.pid()), kind))) {
            return entries.toList();
        }
    }
}
