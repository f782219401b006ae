package org.harrow.seeds.text;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.url.WebUrl;

/**
 * An action file of URIs that are no seeds, in the format of Heritrix's recovery log:
 * {@code [tag] uri [hops [via [context]]]}.
 *
 * @param scoped whether what it schedules or marks as seen must pass the scope
 */
record UriList(Path file, Charset encoding, boolean scoped, SeedSink sink) {
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final String NO_TAG = "";

    /** A candidate with an empty path would count as a seed, and its redirects would widen the scope. */
    private static final HopPath UNKNOWN_PATH = HopPath.EMPTY.plus(Hop.LINK);

    void schedule() throws IOException {
        read(_ -> true, candidate -> sink.schedule(candidate, scoped));
    }

    void force() throws IOException {
        read(_ -> true, candidate -> sink.schedule(candidate.with(Attribute.FORCE_FETCH, true), scoped));
    }

    void include() throws IOException {
        read(_ -> true, candidate -> sink.markSeen(candidate, scoped));
    }

    /** A log lists a URI as added before it lists it as fetched, hence two passes. */
    void recover() throws IOException {
        read(tag -> tag.equals("Fs") || tag.equals("Fi"), candidate -> sink.markSeen(candidate, scoped));
        read(tag -> tag.equals("F+") || tag.equals(NO_TAG), candidate -> sink.schedule(candidate, scoped));
    }

    private void read(Predicate<String> wanted, Consumer<Candidate> action) throws IOException {
        try (Lines lines = Lines.of(file, encoding)) {
            lines.forEach(sink, line -> {
                String text = Entry.strip(line.text());
                boolean tagged = text.length() > 3 && text.charAt(0) == 'F' && text.charAt(2) == ' ';
                if (wanted.test(tagged ? text.substring(0, 2) : NO_TAG)) {
                    String rest = Entry.strip(line.intactText()).substring(tagged ? 3 : 0);
                    candidate(SPACES.split(rest.strip(), 4), lines.name()).ifPresent(action);
                }
            });
        }
    }

    /** Empty for a prerequisite, which the crawl asks for again when it needs it. */
    private static Optional<Candidate> candidate(String[] fields, String source) {
        boolean hasPath = fields.length > 1 && !fields[1].equals("-") && !fields[1].startsWith("#");
        HopPath hops = hasPath ? HopPath.parse(fields[1]) : UNKNOWN_PATH;
        if (fields[0].startsWith("dns:") || hops.endsWith(Hop.PREREQUISITE)) {
            return Optional.empty();
        }
        WebUrl url = Entry.url(fields[0]).withoutFragment();
        Optional<WebUrl> via = hasPath && fields.length > 2 ? WebUrl.tryParse(fields[2]) : Optional.empty();
        Seed label = Seed.of(url.resolve("/"), source);
        return Optional.of(new Candidate(url, via, hops, label, 0, Attributes.NONE));
    }
}
