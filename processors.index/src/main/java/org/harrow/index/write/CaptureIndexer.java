package org.harrow.index.write;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.WarcScanner;
import org.harrow.index.text.PageText;
import org.harrow.index.text.TextReader;

/** Puts captures into the index, and reads the text only of those whose body it does not know. Any thread may call it. */
final class CaptureIndexer {
    private final TextReader texts;
    private final Versions versions;
    private final Problems problems;
    private final AtomicLong count = new AtomicLong();

    CaptureIndexer(TextReader texts, Versions versions, Problems problems) {
        this.texts = texts;
        this.versions = versions;
        this.problems = problems;
    }

    long count() {
        return count.get();
    }

    void add(WarcScanner.Stored stored, String warc, SeedAttributes seeds) throws IOException {
        Visit visit = stored.visit();
        Optional<Versions.Content> content = versions.known(visit, stored.revisit());
        if (content.isEmpty()) {
            content = read(stored, warc)
                    .map(text -> new Versions.Content(text.title(), text.body(), warc, stored.offset(), List.of()));
        } else if (!stored.revisit()) {
            // Of two records with one body, the older is the likelier to be moved away.
            content = content.map(
                    known -> new Versions.Content(known.title(), known.text(), warc, stored.offset(), known.times()));
        }
        if (content.isPresent()) {
            versions.put(visit, content.get(), seeds.of(visit.candidate().seed()));
            count.incrementAndGet();
        }
    }

    private Optional<PageText> read(WarcScanner.Stored stored, String warc) {
        Optional<PageText> text = Optional.empty();
        String problem;
        try {
            if (stored.revisit()) {
                problem = TextReader.isTyped(stored.visit()) ? "the original of this revisit is not in the index" : "";
            } else {
                text = texts.read(stored.visit());
                problem = text.map(PageText::problem).orElse("");
            }
        } catch (IOException | RuntimeException | StackOverflowError e) {
            problem = Problems.describe(e);
        }
        if (!problem.isEmpty()) {
            problems.add(warc, stored.offset(), stored.visit().url() + " " + problem);
        }
        return text;
    }
}
