package org.harrow.write.wacz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Role;
import org.harrow.write.index.LogEntry;
import org.harrow.write.io.Json;
import org.harrow.write.io.Scratch;
import org.harrow.write.io.SortedLines;

/** A WACZ's pages, seeds first and then in the order of capture. One thread may use it. */
final class PageList implements Closeable {
    /** Replay tools load pages.jsonl before they show anything, so a large crawl's other pages go to a second list. */
    private static final int MAX_MAIN_PAGES = 10_000;

    private static final Set<String> PAGE_TYPES = Set.of("text/html", "application/xhtml+xml");

    private final Path scratch;
    private final SortedLines pages;
    private long count;

    PageList(Path scratch) {
        this.scratch = scratch;
        pages = new SortedLines(scratch);
    }

    /** Takes the entry if it is a page's. */
    void offer(LogEntry entry) throws IOException {
        boolean seed = entry.fields().text("hops").chars().allMatch(hop -> hop == Hop.REDIRECT.letter());
        boolean captured = entry.isRevisit() || (entry.isStored() && entry.status() / 100 == 2);
        if (captured
                && entry.has(Role.PAGE)
                && (seed || PAGE_TYPES.contains(entry.fields().text("mime")))) {
            String title = entry.fields().text(Notes.TITLE);
            Map<String, Object> page = Json.object(
                    "id", Long.toString(++count),
                    "url", entry.url(),
                    "ts", Instant.parse(entry.fields().text("start")).truncatedTo(ChronoUnit.SECONDS),
                    "title", title.isBlank() ? entry.url() : title);
            pages.add((seed ? "0" : "1") + SortedLines.key(count) + Json.write(page));
        }
    }

    long count() {
        return count;
    }

    void writeTo(PackageZip zip) throws IOException {
        try (Scratch extra = Scratch.in(scratch)) {
            AtomicLong written = new AtomicLong();
            extra.write(others -> zip.compress(Wacz.PAGES, main -> {
                writeHeader(main, "pages", "Pages");
                writeHeader(others, "extra-pages", "More pages");
                pages.drain(line -> (written.incrementAndGet() <= MAX_MAIN_PAGES ? main : others)
                        .write((line.substring(line.indexOf('{')) + "\n").getBytes(UTF_8)));
            }));
            if (count > MAX_MAIN_PAGES) {
                zip.compress("pages/extraPages.jsonl", out -> Files.copy(extra.file(), out));
            }
        }
    }

    @Override
    public void close() throws IOException {
        pages.close();
    }

    private static void writeHeader(OutputStream out, String id, String title) throws IOException {
        out.write(
                (Json.write(Json.object("format", "json-pages-1.0", "id", id, "title", title)) + "\n").getBytes(UTF_8));
    }
}
