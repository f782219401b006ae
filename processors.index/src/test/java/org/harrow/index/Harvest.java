package org.harrow.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Job;
import org.harrow.api.control.Result;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.Captures;
import org.harrow.testkit.TestJob;
import org.harrow.write.dedup.Deduplicator;
import org.harrow.write.warc.StoredVisits;
import org.harrow.write.warc.WarcWriter;

/** A job folder whose launches are written by the real writer, and the commands on it. */
final class Harvest implements AutoCloseable {
    final Path folder;
    final Indexes indexes = new Indexes();
    final Map<String, Object> settings = new HashMap<>(Map.of("index.enabled", "true"));
    private int launches;

    Harvest(Path folder) {
        this.folder = folder;
        indexes.warcs = new StoredVisits();
    }

    /** A launch that is being written. */
    final class Launch implements AutoCloseable {
        final TestJob job = new TestJob(folder).set("dedup.enabled", "true").set("warc.attributes", List.of("site"));
        private final Deduplicator dedup = job.start(new Deduplicator());
        private final WarcWriter writer = job.start(new WarcWriter());
        private final Instant time;
        Seed seed = Seed.of(WebUrl.parse("http://a.example/"), "test");

        private Launch(String day) throws IOException {
            time = Instant.parse(day + "T12:00:00Z");
        }

        void html(String url, String html) throws IOException {
            add(url, 200, html.getBytes(UTF_8), "Content-Type: text/html");
        }

        void add(String url, int status, byte[] body, String... headers) throws IOException {
            Capture now = Captures.of(status, body, headers);
            Capture.Wire wire = now.wire();
            Visit visit = job.visit(new Candidate(
                    WebUrl.parse(url), Optional.of(seed.url()), HopPath.parse("L"), seed, 0, Attributes.NONE));
            visit.fetched(new Capture(
                    status,
                    now.headers(),
                    now.payload(),
                    now.payloadDigest(),
                    now.content(),
                    Optional.empty(),
                    new Capture.Wire(
                            time,
                            wire.duration(),
                            wire.address(),
                            wire.request(),
                            wire.response(),
                            wire.headLength())));
            job.run(visit, dedup, writer);
        }

        @Override
        public void close() throws IOException {
            job.archive().sealAll();
            writer.finishLaunch(true);
            job.close();
            Files.move(job.launchDirectory(), folder.resolve(Long.toString(19990101000000L + launches++)));
        }
    }

    Launch launch(String day) throws IOException {
        return new Launch(day);
    }

    /** Each option is {@code name=value}, or a flag's name. */
    Result search(String query, String... options) throws IOException {
        Map<String, List<String>> values = new HashMap<>(Map.of("query", List.of(query)));
        for (String option : options) {
            String[] parts = option.split("=", 2);
            values.computeIfAbsent(parts[0], _ -> new ArrayList<>()).add(parts[parts.length - 1]);
        }
        return new SearchCommand(indexes).run(arguments(values));
    }

    List<String> column(String name, String query, String... options) throws IOException {
        Result.Table hits = (Result.Table) search(query, options).parts().getFirst();
        return hits.rows().stream()
                .map(row -> row.get(hits.columns().indexOf(name)).toString())
                .toList();
    }

    /** The last segment of each hit's path, best first. */
    List<String> found(String query, String... options) throws IOException {
        return column("url", query, options).stream()
                .map(url -> url.substring(url.lastIndexOf('/') + 1))
                .toList();
    }

    Result index(boolean rebuild) throws IOException {
        return new IndexCommand(indexes).run(arguments(rebuild ? Map.of("rebuild", List.of("true")) : Map.of()));
    }

    @Override
    public void close() throws IOException {
        indexes.close();
    }

    private Arguments arguments(Map<String, List<String>> values) {
        Map<String, Object> answers = Map.of("name", "test", "directory", folder, "settings", settings);
        Job job = (Job) Proxy.newProxyInstance(
                Job.class.getClassLoader(),
                new Class<?>[] {Job.class},
                (_, method, _) -> answers.get(method.getName()));
        return new Arguments(Optional.of(job), values, folder);
    }
}
