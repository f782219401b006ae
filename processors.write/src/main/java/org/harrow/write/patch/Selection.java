package org.harrow.write.patch;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.LogEntry;
import org.harrow.write.io.Sink;
import org.harrow.write.io.SortedLines;

/**
 * Which URLs a patch fetches again, by what the launch's logs last said of each. One thread may use it, once.
 */
final class Selection implements Closeable {
    // The order of a URL's lines: the request for it, the times it was left out of scope, its visits.
    private static final String NAMED = "0";
    private static final String NOT_FOLLOWED = "1";
    private static final String VISITED = "2";

    private final SortedLines byUrl;
    private final boolean failed;
    private final Set<String> seeds;
    private boolean anyNamed;
    private long lineNumber;

    private String url = "";
    private String namedAs = "";
    private Optional<LogEntry> last = Optional.empty();

    /** A URL to fetch, and its last line in the logs if it has one. */
    record Target(WebUrl url, Optional<LogEntry> logged) {}

    Selection(Path scratch, boolean failed, Set<String> seeds) {
        byUrl = new SortedLines(scratch);
        this.failed = failed;
        this.seeds = seeds;
    }

    void name(WebUrl wanted) throws IOException {
        anyNamed = true;
        add(wanted.withoutFragment().toString(), NAMED, wanted.withoutFragment().href());
    }

    boolean isEmpty() {
        return !anyNamed && !failed && seeds.isEmpty();
    }

    /** Reads the logs. Call it before anything is queued, while they do not grow. */
    void read(LaunchFolder launch) throws IOException {
        if (anyNamed) {
            LogEntry.read(launch.notFollowedLog(), entry -> add(entry.url(), NOT_FOLLOWED, entry.line()));
        }
        if (!isEmpty()) {
            LogEntry.read(launch.jsonLog(), entry -> add(entry.url(), VISITED, entry.line()));
        }
    }

    void forEach(Sink<Target> sink) throws IOException {
        byUrl.drain(line -> {
            String[] parts = line.split("\t", 3);
            if (!parts[0].equals(url)) {
                decide(sink);
                url = parts[0];
            }
            if (parts[1].startsWith(NAMED)) {
                namedAs = parts[2];
            } else {
                last = Optional.of(LogEntry.parse(parts[2]));
            }
        });
        decide(sink);
    }

    @Override
    public void close() throws IOException {
        byUrl.close();
    }

    private void add(String key, String kind, String text) throws IOException {
        byUrl.add(key + '\t' + kind + SortedLines.key(lineNumber++) + '\t' + text);
    }

    private void decide(Sink<Target> sink) throws IOException {
        if (!namedAs.isEmpty()) {
            sink.accept(new Target(WebUrl.parse(namedAs), last));
        } else if (last.filter(this::isWanted).isPresent()) {
            Optional<WebUrl> parsed = WebUrl.tryParse(url).filter(WebUrl::isHttp);
            if (parsed.isPresent()) {
                sink.accept(new Target(parsed.get(), last));
            }
        }
        namedAs = "";
        last = Optional.empty();
    }

    /** What the crawl left alone on purpose stays so, and prerequisites are fetched when something needs them. */
    private boolean isWanted(LogEntry entry) {
        if (Status.isDisregard(entry.status()) || entry.has(Role.PREREQUISITE)) {
            return false;
        }
        boolean wrongGuess = entry.has(Role.GUESS) && entry.status() / 100 == 4;
        return !wrongGuess && (seeds.contains(entry.seed()) || (failed && hasFailed(entry.status())));
    }

    private static boolean hasFailed(int status) {
        return status < 0 || (status >= 400 && status != 404 && status != 410);
    }
}
