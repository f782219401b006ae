package org.harrow.bench.crawler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.harrow.bench.measure.Timed;
import org.harrow.bench.measure.Usage;
import org.harrow.bench.web.Web;

/** Two wget processes at once, each with every other seed. */
public final class Wget implements Crawler {
    /** Some link led to an error page. */
    private static final int SERVER_ERROR = 8;

    @Override
    public String name() {
        return "Two wgets";
    }

    @Override
    public Usage crawl(Web web, Path folder) throws IOException {
        try (Timed even = start(web, folder, 0);
                Timed odd = start(web, folder, 1)) {
            return even.finish(0, SERVER_ERROR).beside(odd.finish(0, SERVER_ERROR));
        }
    }

    private static Timed start(Web web, Path parent, int half) throws IOException {
        List<String> all = web.seeds();
        List<String> seeds = IntStream.range(0, all.size())
                .filter(i -> i % 2 == half)
                .mapToObj(all::get)
                .toList();
        Path folder = Files.createDirectories(parent.resolve("half-" + half));
        Files.write(folder.resolve("seeds.txt"), seeds);
        List<String> command =
                new ArrayList<>(List.of("wget", "--no-config", "--no-hsts", "-q", "-r", "-l", "20", "-p"));
        command.addAll(List.of("-np", "--delete-after", "--warc-file=crawl", "-i", "seeds.txt"));
        command.add("--accept-regex=^https?://" + Web.ADDRESSES + "[:/]");
        web.certificate()
                .ifPresent(files -> command.addAll(List.of("--compression=gzip", "--ca-certificate=" + files.pem())));
        return Timed.start(folder, Map.of(), command);
    }
}
