package org.harrow.itest.heritrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;

/** Heritrix's stock job file, read from its jar. */
final class StockJob {
    static final String CXML = "crawler-beans.cxml";
    static final String NO_DELAY = "disposition.minDelayMs=0\ndisposition.maxDelayMs=0\n";

    private StockJob() {}

    static String stock(String seeds, String overrides) throws IOException {
        return stock(seeds, overrides, "");
    }

    static String stock(String seeds, String overrides, String moreBeans) throws IOException {
        try (InputStream in =
                StockJob.class.getResourceAsStream("/org/archive/crawler/restlet/profile-crawler-beans.cxml")) {
            return new String(in.readAllBytes(), UTF_8)
                    .replaceFirst(
                            "ENTER_AN_URL\\w+", Matcher.quoteReplacement("https://example.org/contact\n" + overrides))
                    .replace("http://example.example/example", seeds)
                    .replace("</beans>", moreBeans + "</beans>");
        }
    }

    static Archive crawl(Path folder, String cxml) throws IOException {
        write(folder.resolve("job").resolve(CXML), cxml);
        HarrowProcess.warm(folder).run("crawl", "--out", "job").expectExit(0);
        return Archive.of(folder.resolve("job"));
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
