package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@code harrow crawl} of an {@link EndlessSite}, whose plug-ins folder a test changes meanwhile. */
public final class LiveCrawl implements AutoCloseable {
    private final Path folder;
    private final EndlessSite pages;
    private final HarrowProcess harrow;

    /** Like the constructor, in a warm JVM. */
    public static LiveCrawl warm(Path folder, String markup, String... options) throws IOException {
        return new LiveCrawl(HarrowProcess.warm(folder), markup, options);
    }

    /** Starts the crawl, with the job in {@code job} and the plug-ins in {@code plugins}, and waits until it fetches. */
    public LiveCrawl(Path folder, String markup, String... options) throws IOException {
        this(HarrowProcess.in(folder), markup, options);
    }

    private LiveCrawl(HarrowProcess.Builder builder, String markup, String... options) throws IOException {
        folder = builder.directory();
        Files.createDirectories(folder.resolve("plugins"));
        pages = new EndlessSite(markup);
        List<String> arguments = new ArrayList<>(List.of("crawl", pages.site().url("/"), "--out", "job"));
        arguments.addAll(List.of("--plugins", "plugins", "--delay", "0.01"));
        arguments.addAll(List.of(options));
        harrow = builder.start(arguments.toArray());
        awaitWholePage();
    }

    public HarrowProcess harrow() {
        return harrow;
    }

    public Site site() {
        return pages.site();
    }

    /** See {@link EndlessSite#awaitWholePage}. */
    public int awaitWholePage() {
        return pages.awaitWholePage(harrow);
    }

    /** Writes a file into the plug-ins folder, over any of that name, and returns what the console says of it. */
    public String drop(String name, byte[] content) throws IOException {
        int said = remarksOn(name).size();
        Files.write(plugin(name), content);
        return awaitRemark(name, said);
    }

    /** Like {@link #drop}, in pieces, with pages crawled between each piece and the next. */
    public String dropSlowly(String name, byte[] content) throws IOException {
        int pieces = 8;
        int said = 0;
        try (OutputStream out = Files.newOutputStream(plugin(name))) {
            for (int piece = 0; piece < pieces; piece++) {
                for (int i = 0; i < 4; i++) {
                    awaitWholePage();
                }
                said = remarksOn(name).size();
                int start = content.length * piece / pieces;
                out.write(content, start, content.length * (piece + 1) / pieces - start);
            }
        }
        // On a busy machine the copy may have stalled for long enough to be reported.
        String remark = awaitRemark(name, said);
        return remark.contains("not a whole jar") ? awaitRemark(name, said + 1) : remark;
    }

    public String remove(String name) throws IOException {
        int said = remarksOn(name).size();
        Files.delete(plugin(name));
        return awaitRemark(name, said);
    }

    /** The console's lines about a file of the plug-ins folder. */
    public List<String> remarksOn(String name) {
        return harrow.console()
                .lines()
                .filter(line -> line.contains("Plug-in " + name + " "))
                .toList();
    }

    /** Waits for the line about the file that follows the first {@code earlier} ones. */
    public String awaitRemark(String name, int earlier) {
        harrow.await("a line about " + name, () -> remarksOn(name).size() > earlier);
        return remarksOn(name).get(earlier);
    }

    /** Lets the crawl end, and fails unless every page was requested once and archived once, without a stack trace. */
    public Archive finish() throws IOException {
        List<String> expected = pages.finish();
        harrow.expectExit(0);
        assertThat(harrow.console()).doesNotContain("\tat ");
        assertThat(site().requested()).doesNotHaveDuplicates().containsAll(expected);
        Archive archive = Archive.of(folder.resolve("job"));
        archive.validate();
        assertThat(archive.capturedUrls())
                .doesNotHaveDuplicates()
                .containsAll(expected.stream().map(site()::url).toList());
        return archive;
    }

    /** A page's annotations in crawl.log. */
    public List<String> annotationsOf(int page) throws IOException {
        return Archive.of(folder.resolve("job"))
                .logged(site().url("/page/" + page))
                .annotations();
    }

    @Override
    public void close() {
        harrow.close();
        pages.close();
    }

    private Path plugin(String name) {
        return folder.resolve("plugins").resolve(name);
    }
}
