package org.harrow.seeds.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.RecordedSeeds;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextSeedsTest {
    @TempDir
    Path folder;

    private TestJob job;
    private TextSeeds module;
    private RecordedSeeds sink;

    @BeforeEach
    void start() throws IOException {
        job = new TestJob(folder);
        module = job.start(new TextSeeds());
        sink = job.seeds();
    }

    @Test
    void announcesInlineSeedsAndThenFiles() throws IOException {
        Files.writeString(folder.resolve("one.txt"), "c.example/café", ISO_8859_1);
        job.set("seeds.urls", List.of("a.example", "-a.example/x/", Map.of("url", "b.example", "priority", "7")))
                .set("seeds.file", "one.txt")
                .set("seeds.encoding", "windows-1252");

        assertThat(module.check(job.settings(), folder)).isEmpty();
        module.announce(sink);

        assertThat(sink.added())
                .extracting(seed -> seed.url().toString(), Seed::source, Seed::priority)
                .containsExactly(
                        tuple("http://a.example/", "seeds.urls", 0),
                        tuple("http://b.example/", "seeds.urls", 7),
                        tuple("http://c.example/caf%C3%A9", "one.txt", 0));
        assertThat(sink.directives()).hasSize(1);
    }

    @Test
    void checkReportsEveryProblem() throws IOException {
        Files.write(folder.resolve("sites.xlsx"), new byte[] {'P', 'K', 3, 4});
        job.set("seeds.urls", List.of("ftp://a.example", "b.example", Map.of("priority", "1")))
                .set("seeds.file", List.of("missing.txt", "sites.xlsx"));

        assertThat(module.check(job.settings(), folder))
                .zipSatisfy(
                        List.of(
                                "seeds.urls: item 1: only http.*",
                                "seeds.urls: item 3: .* key url",
                                "seeds.file: .*missing.txt does not exist",
                                "seeds.file: .*sites.xlsx .* save it as CSV.*"),
                        (problem, pattern) -> assertThat(problem).matches(pattern));
    }

    @Test
    void passwordsInInlineSeedsAreMasked() {
        Object seeds = List.of("http://me:pw@a.example/@x", Map.of("url", "https://me:pw@b.example/"));
        assertThat(InlineSeeds.URLS.type().mask(seeds))
                .isEqualTo(List.of("http://********@a.example/@x", Map.of("url", "https://********@b.example/")));
    }

    @Test
    void schedulesBareAndTaggedLines() throws IOException {
        offer("a.schedule", "a.example/\nF+ http://a.example/2 LE http://a.example/1 img/@src\nhttp://a.example/ ?\n");
        offer("b.s.force.gz", "http://a.example/3");

        assertThat(sink.scheduled())
                .extracting(
                        each -> each.candidate().url().path(),
                        each -> each.candidate().hops().toString(),
                        each -> each.candidate().via().map(WebUrl::path).orElse(""),
                        each -> each.candidate().attributes().isSet(Attribute.FORCE_FETCH),
                        RecordedSeeds.Scheduled::scoped)
                .containsExactly(
                        tuple("/", "L", "", false, false),
                        tuple("/2", "LE", "/1", false, false),
                        tuple("/3", "L", "", true, true));
        assertThat(sink.scheduled()).map(RecordedSeeds.Scheduled::candidate).noneMatch(Candidate::isSeed);
        assertThat(sink.rejections()).singleElement().asString().startsWith("a.schedule:3: ");
    }

    @Test
    void recoversAHeritrixLog() throws IOException {
        offer("old.recover.gz", """
                F+ http://a.example/
                F+ dns:a.example P http://a.example/
                F+ http://a.example/robots.txt P http://a.example/
                Fe http://a.example/
                F+ http://a.example/next L http://a.example/ a/@href
                Fs http://a.example/
                Ff http://a.example/failed
                """);

        assertThat(sink.markedSeen()).map(WebUrl::path).containsExactly("/");
        assertThat(sink.scheduled()).map(each -> each.candidate().url().path()).containsExactly("/", "/next");
        assertThat(sink.rejections()).isEmpty();
    }

    @Test
    void takesSeedsAndIncludesAndLeavesOtherFiles() throws IOException {
        assertThat(offer("more.SEEDS", "a.example")).isTrue();
        assertThat(offer("done.include", "b.example")).isTrue();
        assertThat(offer("more.seeds.tmp", "c.example")).isFalse();

        assertThat(sink.added()).map(seed -> seed.url().host()).containsExactly("a.example");
        assertThat(sink.markedSeen()).map(WebUrl::host).containsExactly("b.example");
    }

    private boolean offer(String name, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        return module.offer(
                Files.write(folder.resolve(name), name.endsWith(".gz") ? SeedFileTest.gzip(bytes) : bytes), sink);
    }
}
