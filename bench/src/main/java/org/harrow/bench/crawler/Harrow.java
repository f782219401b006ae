package org.harrow.bench.crawler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.measure.Usage;
import org.harrow.bench.web.Certificate;
import org.harrow.bench.web.Web;
import org.harrow.itest.HarrowProcess;

/**
 * The distribution, started by its own script. Its job is the folder {@link #JOB} of the folder that it runs in.
 *
 * @param javaOptions what {@code JAVA_OPTS} holds
 * @param settings each {@code key=value}
 * @param delay the gap between two requests to a host
 */
public record Harrow(String javaOptions, List<String> settings, String delay) implements Crawler {
    public static final String JOB = "job";

    @Override
    public String name() {
        return "Harrow";
    }

    public Harrow withHeap(String size) {
        return new Harrow("-Xmx" + size + " " + javaOptions, settings, delay);
    }

    public Harrow withDelay(String other) {
        return new Harrow(javaOptions, settings, other);
    }

    @Override
    public Usage crawl(Web web, Path folder) throws IOException {
        Path seeds = Files.write(folder.resolve("seeds.txt"), web.seeds());
        String trust = web.certificate()
                .map(files -> " -Djavax.net.ssl.trustStore=" + files.trustStore()
                        + " -Djavax.net.ssl.trustStorePassword=" + Certificate.PASSWORD)
                .orElse("");
        List<?> options =
                List.of("--seeds", seeds, "--delay", delay, "--exclude", "^(?!https?://" + Web.ADDRESSES + "[:/])");
        try (Timed process = new Harrow(javaOptions + trust, settings, delay).startCrawl(folder, options)) {
            return process.finish(0);
        }
    }

    public Timed startCrawl(Path folder, List<?> options) throws IOException {
        List<Object> words = new ArrayList<>(List.of("crawl", "--out", JOB));
        words.addAll(options);
        settings.forEach(setting -> words.addAll(List.of("--set", setting)));
        return start(folder, words);
    }

    public Timed start(Path folder, List<?> words) throws IOException {
        Path script = HarrowProcess.distribution().resolve("bin/harrow");
        return Timed.start(
                folder,
                Map.of("JAVA_OPTS", javaOptions, "JAVA_HOME", System.getProperty("java.home")),
                Stream.concat(Stream.of(script), words.stream()).toList());
    }

    /** Runs a command that must succeed, without the options that are meant for the crawl, and gives its output. */
    public static String command(Path folder, Object... words) throws IOException {
        try (Timed process = plain().start(folder, List.of(words))) {
            process.finish(0);
            return process.output();
        }
    }

    public static Harrow plain() {
        return new Harrow("", List.of(), "0");
    }
}
