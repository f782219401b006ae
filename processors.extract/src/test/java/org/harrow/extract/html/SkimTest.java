package org.harrow.extract.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.html.Encodings;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Extraction;
import org.harrow.extract.Links;
import org.harrow.extract.RobotsDirectives;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;

/** The skim is only an optimisation: with it and without, a page gives the same links. */
class SkimTest extends Extraction {
    /** Raise it for a long search: {@code -Dsoup.pages=1000000}. */
    private static final int SOUP_PAGES = Integer.getInteger("soup.pages", 10_000);

    @Test
    void tagSoupGivesTheSameLinks() throws IOException {
        int exact = 0;
        int links = 0;
        for (int seed = 0; seed < SOUP_PAGES; seed++) {
            String page = TagSoup.page(seed);
            Capture capture = Captures.of(200, page.getBytes(UTF_8), "Content-Type: text/html; charset=utf-8");
            Set<String> expected = findings(capture, false, false);

            assertThat(findings(capture, true, false))
                    .as("seed %d: %s", seed, page)
                    .isEqualTo(expected);
            exact += isSkimmedExactly(capture.content()) ? 1 : 0;
            links += expected.size();
            job.close();
        }
        assertThat(exact).as("pages that did not fall back to a whole parse").isGreaterThan(SOUP_PAGES / 3);
        assertThat(links).isGreaterThan(SOUP_PAGES);
    }

    @Test
    void realManualsGiveTheSameLinksAndTitles() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (String manual : List.of("postgresql-doc-15", "python3.11", "git-doc")) {
            Path folder = Path.of("/usr/share/doc", manual);
            if (Files.isDirectory(folder)) {
                try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
                    files.filter(file -> file.toString().endsWith(".html") && Files.isRegularFile(file))
                            .forEach(pages::add);
                }
            }
        }
        assumeFalse(pages.isEmpty(), "needs Debian's postgresql-doc-15, python3.11-doc or git-doc");

        for (Path page : pages) {
            Capture capture = Captures.of(200, Files.readAllBytes(page), "Content-Type: text/html");

            assertThat(findings(capture, true, true)).as("%s", page).isEqualTo(findings(capture, false, true));
            job.close();
        }
    }

    @Test
    void aBodyOnDiskIsSkimmedLikeOneInMemoryWhereverItsWindowEnds() throws IOException {
        for (int seed = 0; seed < 500; seed++) {
            String soup = TagSoup.page(seed);
            byte[] page = (" ".repeat((64 << 10) - seed % (soup.length() + 1)) + soup).getBytes(UTF_8);

            assertThat(skimmed(streamed(page))).as("seed %d", seed).isEqualTo(skimmed(Body.of(ByteBuffer.wrap(page))));
        }
    }

    @Test
    void jsoupIsSparedTextRepeatsAndNeedlessAttributes() throws IOException {
        String page = "<p class=a style='color:red'>Text <a class=b href=\"x#1\">one</a><!-- <a href=no> -->"
                + "<a title=c href=\"x#2\" rel=next>two</a><style>p{top:0}</style><img alt=d src=y>";

        assertThat(skimmed(Body.of(UTF_8.encode(page)))).isEqualTo("<a href=\"x#\"></a><img src=y>");
    }

    private Set<String> findings(Capture capture, boolean skim, boolean withTitle) throws IOException {
        try (Visit visit = job.visit(PAGE)) {
            visit.fetched(capture);
            if (skim) {
                job.run(visit, new HtmlExtractor());
            } else {
                try (Links links = new Links(visit)) {
                    new DocumentLinks(links, new Links.Base(visit.url(), Encodings.ofMarkup(capture)), 0)
                            .read(Html.document(visit).orElseThrow());
                }
            }
            Set<String> findings = new TreeSet<>(links(visit));
            Stream.of(RobotsDirectives.META_NOTE, withTitle ? Notes.TITLE : "")
                    .filter(visit.notes()::containsKey)
                    .forEach(note -> findings.add(note + " " + visit.notes().get(note)));
            return findings;
        }
    }

    private boolean isSkimmedExactly(Body body) throws IOException {
        Skim skim = skimOf(body);
        return skim.nextBatch() && skim.isExact();
    }

    private String skimmed(Body body) throws IOException {
        Skim skim = skimOf(body);
        var kept = new StringBuilder();
        while (skim.nextBatch()) {
            kept.append(skim.batch().text(UTF_8));
        }
        return kept.toString();
    }

    private Skim skimOf(Body body) throws IOException {
        return new Skim(Window.over(body, HeapShare.of(job.visit(PAGE)), () -> {}));
    }

    private static Body streamed(byte[] bytes) {
        return new Body() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public InputStream open() {
                return new ByteArrayInputStream(bytes);
            }

            @Override
            public Optional<ByteBuffer> inMemory() {
                return Optional.empty();
            }
        };
    }
}
