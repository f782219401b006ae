package org.harrow.commands.why;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkChainTest {
    @TempDir
    Path folder;

    @Test
    void aChainThroughManyBlocksKeepsItsEndsAndCountsTheRest() throws IOException {
        StringBuilder log = new StringBuilder(line("/0", ""));
        for (int page = 1; page < 30_000; page++) {
            log.append(line("/" + page, "/" + (page - 1)));
        }

        List<List<Object>> chain = chain(log.toString(), "/29999");

        assertThat(chain).hasSize(51).contains(List.of("29950 more steps", "", ""));
        assertThat(chain.getFirst()).containsExactly("seed", 200, "/0");
        assertThat(chain.getLast()).containsExactly("link", 200, "/29999");
    }

    @Test
    void aPageThatIsLoggedAfterItsLinkIsFound() throws IOException {
        assertThat(chain(line("/", "") + line("/trap", "/a") + line("/a", "/"), "/trap"))
                .extracting(List::getLast)
                .containsExactly("/", "/a", "/trap");
    }

    @Test
    void aTornLineAndATitleThatImitatesAFieldAreNoEntries() throws IOException {
        String imitation = "{\"url\":\"/b\",\"title\":\"\\\"url\\\":\\\"/a\\\"\"}\n";

        assertThat(chain(line("/", "") + line("/a", "/") + imitation + "{\"url\":\"/a\",\"vi", "/a"))
                .extracting(List::getLast)
                .containsExactly("/", "/a");
    }

    @Test
    void aCycleEnds() throws IOException {
        assertThat(chain(line("/a", "/b") + line("/b", "/a"), "/b").getFirst()).contains("not in the log");
    }

    private List<List<Object>> chain(String text, String url) throws IOException {
        try (BackwardLog log = new BackwardLog(Files.writeString(folder.resolve("crawl.jsonl"), text))) {
            return LinkChain.to(log.find(url).orElseThrow(), log).rows();
        }
    }

    private static String line(String url, String via) {
        return "{\"status\":200,\"url\":\"" + url + (via.isEmpty() ? "" : "\",\"hops\":\"L\",\"via\":\"" + via)
                + "\",\"title\":\"Größe ☃ of a page with a long title\"}\n";
    }
}
