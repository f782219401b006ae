package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plug-ins that deploy well, and then throw or hang. */
class FaultyPluginsIT {
    /** Deaf to interrupts, as a thread stuck in native code or on a lock is. */
    private static final String HANG = "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();";

    private static final String MISBEHAVE = """
            if (visit.url().path().equals("/1")) { throw new IllegalStateException("boom"); }
            if (visit.url().path().equals("/2")) { %s }
            """.formatted(HANG);
    private static final String ALWAYS_THROW = "if (visit != null) { throw new IllegalStateException(\"boom\"); }";
    private static final List<String> PAGES =
            IntStream.rangeClosed(1, 20).mapToObj(n -> "/" + n).toList();

    @TempDir
    Path folder;

    @AutoClose
    private Site site;

    private Archive archive;

    @BeforeEach
    void serve() throws Exception {
        site = Site.plain().page("/", PAGES.toArray(String[]::new));
        PAGES.forEach(site::page);
        archive = Archive.of(folder.resolve("job"));
    }

    @Test
    void aProcessorThatThrowsOrHangsCostsOnlyItsOwnStep() throws Exception {
        crawlWith(
                faulty().processor("stage = Stage.EXTRACT", MISBEHAVE + "visit.annotate(\"fine\");", ""),
                HarrowProcess.in(folder));

        assertAllArchived();
        assertThat(annotationsOf("/1")).containsExactly("err=faulty:IllegalStateException");
        assertThat(annotationsOf("/2")).containsExactly("err=faulty:TimeoutException");
        assertThat(annotationsOf("/20")).containsExactly("fine");
    }

    @Test
    void aJumpSkipsToItsTargetAndOneToNowhereLosesNothing() throws Exception {
        String jumps = """
                if (visit.url().path().equals("/1")) { return new Verdict.Jump("landing"); }
                if (visit.url().path().equals("/2")) { return new Verdict.Jump("mistyped"); }
                """;
        String marker = """
                @Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
                @Extension(name = "%2$s", stage = Stage.REVIEW, after = "%3$s")
                public class %1$s implements Processor {
                    public Verdict process(Visit visit) { visit.annotate("%2$s"); return Verdict.PROCEED; }
                }""";
        crawlWith(faulty().processor("stage = Stage.REVIEW", jumps, "")
                .type("Between", marker.formatted("Between", "between", "faulty"))
                .type("Landing", marker.formatted("Landing", "landing", "between")));

        assertAllArchived();
        assertThat(annotationsOf("/1")).containsExactly("landing");
        assertThat(annotationsOf("/2")).containsExactly("err=faulty:IllegalStateException", "between", "landing");
    }

    @Test
    void anEffectThatKeepsFailingRaisesOneAlert() throws Exception {
        String step = "visit.onDone(done -> { throw new IllegalStateException(\"boom\"); });";
        HarrowProcess harrow = crawlWith(faulty().processor("stage = Stage.REVIEW", step, ""));

        assertAllArchived();
        assertThat(harrow.console()).containsOnlyOnce("runtime-errors.log has this");
    }

    @Test
    void anOptionalProcessorThatKeepsFailingIsTakenOut() throws Exception {
        HarrowProcess harrow = crawlWith(faulty().processor("stage = Stage.EXTRACT", ALWAYS_THROW, ""));

        assertAllArchived();
        assertThat(harrow.console()).contains("faulty", "taken out");
        assertThat(annotationsOf("/20")).isEmpty();
    }

    @Test
    void aRequiredProcessorIsNeverTakenOut() throws Exception {
        crawlWith(faulty().processor("stage = Stage.EXTRACT, required = true", ALWAYS_THROW, ""));

        assertAllArchived();
        assertThat(annotationsOf("/20")).containsExactly("err=faulty:IllegalStateException");
    }

    @Test
    void aRuleThatThrowsOrHangsAdmitsNothingAndLosesNothing() throws Exception {
        String decide = "public Decision decide(Visit visit) { " + MISBEHAVE + " return Decision.NONE; }";
        deploy(faulty().service("DecideRule", "stage = Stage.ADMIT", decide));
        try (HarrowProcess harrow = start(HarrowProcess.in(folder))) {
            assertThat(harrow.expectExit(3).console())
                    .contains("2 URLs are kept")
                    .doesNotContain("seeds were missed");
        }
        assertThat(site.requested()).doesNotContain("/1", "/2").containsAll(PAGES.subList(2, PAGES.size()));

        crawlWith(faulty().service(
                        "DecideRule",
                        "stage = Stage.ADMIT",
                        "public Decision decide(Visit visit) { return Decision.NONE; }"));
        assertAllArchived();
    }

    @Test
    void aUriThatCouldNotBeWrittenIsNotDone() throws Exception {
        String step = "if (visit.url().path().equals(\"/7\")) { throw new java.io.IOException(\"the tape is full\"); }";
        deploy(faulty().processor("stage = Stage.WRITE, required = true", step, ""));
        try (HarrowProcess harrow = start(HarrowProcess.in(folder))) {
            harrow.awaitConsole("the tape is full");
            harrow.signal("TERM");
            harrow.awaitExit();
        }
        assertThat(archive.crawlLog()).noneMatch(line -> line.url().equals(site.url("/7")));

        crawlWith(faulty().processor("stage = Stage.WRITE, required = true", "", ""));
        assertAllArchived();
    }

    @Test
    void anActivatorThatHangsIsGivenUp() throws Exception {
        HarrowProcess harrow = crawlWith(
                faulty().with("Bundle-Activator", "faulty.Activator").type("Activator", """
                import org.osgi.framework.*;
                public class Activator implements BundleActivator {
                    public void start(BundleContext context) { %s }
                    public void stop(BundleContext context) {}
                }""".formatted(HANG)),
                HarrowProcess.in(folder).javaOption("-Dharrow.plugins.start-seconds=1"));

        assertAllArchived();
        assertThat(harrow.console()).contains("faulty.jar refused: it did not start within 1 s");
    }

    private static PluginJar faulty() {
        return new PluginJar("faulty", "1.0.0");
    }

    private void deploy(PluginJar plugin) throws Exception {
        Files.write(Files.createDirectories(folder.resolve("plugins")).resolve("faulty.jar"), plugin.build(folder));
    }

    private HarrowProcess start(HarrowProcess.Builder harrow) throws Exception {
        return harrow.start("crawl", site.url("/"), "--out", "job", "--delay", "0", "--set", "services.timeout=2s");
    }

    private HarrowProcess crawlWith(PluginJar plugin) throws Exception {
        return crawlWith(plugin, HarrowProcess.warm(folder));
    }

    /** A plug-in that hangs needs a process of its own, whose exit it must not hold up. */
    private HarrowProcess crawlWith(PluginJar plugin, HarrowProcess.Builder builder) throws Exception {
        deploy(plugin);
        try (HarrowProcess harrow = start(builder)) {
            assertThat(harrow.expectExit(0).console()).doesNotContain("\tat ");
            return harrow;
        }
    }

    private void assertAllArchived() throws Exception {
        archive.validate();
        assertThat(archive.capturedUrls())
                .doesNotHaveDuplicates()
                .containsAll(PAGES.stream().map(site::url).toList());
    }

    private List<String> annotationsOf(String path) throws Exception {
        return archive.logged(site.url(path)).annotations();
    }
}
