package org.harrow.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Result;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.TestJob;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.io.Json;
import org.harrow.write.verify.VerifyCommand;
import org.harrow.write.warc.WarcWriter;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/** One launch of a job in memory, with the real writer, and logs as the engine writes them. */
public final class TestLaunch {
    private final Path jobDirectory;
    private final TestJob job;
    private final List<Processor> chain = new ArrayList<>();
    private final WarcWriter writer = new WarcWriter();

    /** A record that was read back. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Stored(WarcRecord header, long offset, byte[] block) {
        public String field(String name) {
            return header.headers().first(name).orElse("");
        }

        public String text() {
            return new String(block, UTF_8);
        }
    }

    public TestLaunch(Path jobDirectory) {
        this.jobDirectory = jobDirectory;
        job = new TestJob(jobDirectory);
    }

    public TestJob job() {
        return job;
    }

    public LaunchFolder folder() {
        return new LaunchFolder(job.launchDirectory());
    }

    /** Starts these processors and, after them, the writer. */
    public TestLaunch start(Processor... before) throws IOException {
        Files.createDirectories(folder().crawlLog().getParent());
        chain.clear();
        chain.addAll(List.of(before));
        chain.add(writer);
        for (Processor processor : chain) {
            job.start(processor);
        }
        return this;
    }

    public Visit capture(String url, String type, String text) throws IOException {
        return store(job.page(url, type, text));
    }

    public Visit capture(String url, Capture capture) throws IOException {
        Visit visit = job.visit(url);
        visit.fetched(capture);
        return store(visit);
    }

    public Visit store(Visit visit) throws IOException {
        job.run(visit, chain.toArray(Processor[]::new));
        log(visit, visit.capture().orElseThrow());
        return visit;
    }

    public LaunchFolder finish() throws IOException {
        job.archive().sealAll();
        writer.finishLaunch(true);
        job.close();
        return folder();
    }

    /** Finishes the launch and renames it, which makes room for a later one. */
    public LaunchFolder finishAs(String name) throws IOException {
        return new LaunchFolder(Files.move(finish().directory(), jobDirectory.resolve(name)));
    }

    public static List<Stored> read(Path warc) throws IOException {
        List<Stored> records = new ArrayList<>();
        try (WarcReader reader = new WarcReader(warc)) {
            for (WarcRecord record : reader) {
                records.add(new Stored(
                        record, reader.position(), record.body().stream().readAllBytes()));
            }
        }
        return records;
    }

    public static Result verify(Path path) throws IOException {
        return new VerifyCommand().run(new Arguments(Optional.empty(), Map.of("path", List.of(path.toString())), path));
    }

    public static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private synchronized void log(Visit visit, Capture capture) throws IOException {
        append(
                folder().crawlLog(),
                "2000-01-01T00:00:00.000Z %5d %10d %s - - unknown #001 - %s - -"
                        .formatted(capture.status(), capture.payload().size(), visit.url(), capture.payloadDigest()));
        Map<String, Object> fields =
                Json.object("status", capture.status(), "url", visit.url(), "mime", capture.mediaType());
        fields.put("start", capture.wire().start());
        fields.put("hops", visit.candidate().hops().toString());
        fields.put("seed", visit.candidate().seed().url());
        fields.put("role", visit.candidate().role().name().toLowerCase(Locale.ROOT));
        fields.putAll(visit.notes());
        append(folder().jsonLog(), Json.write(fields));
    }

    private static void append(Path log, String line) throws IOException {
        Files.writeString(log, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
