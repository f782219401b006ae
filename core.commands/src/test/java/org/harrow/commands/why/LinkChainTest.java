package org.harrow.commands.why;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.UrlLog;
import org.junit.jupiter.api.Test;

class LinkChainTest {
    /** Each URL with the page that led to it. */
    private record Vias(Map<String, String> vias) implements UrlLog {
        @Override
        public Optional<String> lastLine(String url) {
            return Optional.ofNullable(vias.get(url))
                    .map(via -> "{\"status\":200,\"seed\":\"/0\",\"url\":\"" + url
                            + (via.isEmpty() ? "" : "\",\"hops\":\"L\",\"via\":\"" + via) + "\"}");
        }

        @Override
        public void close() {}
    }

    @Test
    void aLongChainKeepsItsLastStepsAndItsSeed() throws IOException {
        Map<String, String> vias = new HashMap<>(Map.of("/0", ""));
        for (int page = 1; page < 1_000; page++) {
            vias.put("/" + page, "/" + (page - 1));
        }

        assertThat(chain(vias, "/999"))
                .hasSize(102)
                .startsWith(List.of("seed", "", "/0"), List.of("earlier steps", "", "/899"))
                .endsWith(List.of("link", 200, "/999"));
        assertThat(chain(vias, "/1")).containsExactly(List.of("seed", 200, "/0"), List.of("link", 200, "/1"));
    }

    @Test
    void aPageThatIsNotLoggedYetEndsTheChain() throws IOException {
        assertThat(chain(Map.of("/trap", "/a"), "/trap").getFirst()).containsExactly("not in the log", "", "/a");
    }

    @Test
    void aCycleEnds() throws IOException {
        assertThat(chain(Map.of("/a", "/b", "/b", "/a"), "/b"))
                .extracting(List::getLast)
                .containsExactly("/0", "/b", "/a", "/b");
    }

    private static List<List<Object>> chain(Map<String, String> vias, String url) throws IOException {
        UrlLog log = new Vias(vias);
        return LinkChain.to(LogLine.find(log, url).orElseThrow(), log).rows();
    }
}
