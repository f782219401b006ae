package org.harrow.shell.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.url.WebUrl;

/** A glance at a seed file, only to name the job's folder. The seed modules do the real reading. */
final class FirstSeed {
    private static final int GLANCE = 64 * 1024;

    private FirstSeed() {}

    /** The host of the first thing that looks like a URL, or else {@code seeds}. */
    static String hostIn(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new RefusedException("--seeds: " + file + " can be read only once; save it as a file");
        }
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            // Without its zero bytes and byte order mark, UTF-16 reads as ASCII.
            String text = new String(in.readNBytes(GLANCE), UTF_8).replaceAll("[\\x00\\uFEFF\\uFFFD]", "");
            return text.lines()
                    .map(String::strip)
                    .filter(line -> !line.matches("[#+-].*"))
                    .flatMap(line -> Stream.of(line.split("[\\s,;\"]+")))
                    .filter(word -> word.contains(".") || word.contains(":"))
                    .flatMap(word -> WebUrl.tryParse(word.contains("://") ? word : "http://" + word).stream())
                    .map(WebUrl::host)
                    .filter(host -> !host.isEmpty() && !host.startsWith("."))
                    .findFirst()
                    .orElse("seeds");
        }
    }
}
