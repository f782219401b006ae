package org.harrow.console.data;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/**
 * Picks lines of crawl.jsonl. It looks at a line's text first, and parses only what may match.
 *
 * @param text found in the URL, media type, reason or title, whatever the case
 * @param status a status, a class such as {@code 4xx}, {@code failed} for those below zero, or ""
 */
public record LogFilter(String text, String status) {
    private static final String STATUS = "\"status\":";

    public LogFilter {
        text = text.strip().toLowerCase(Locale.ROOT);
        status = status.strip().toLowerCase(Locale.ROOT);
        if (!status.matches("|failed|[1-5]xx|-?\\d{1,5}")) {
            throw new RefusedException("the status is a number, a class such as 4xx, or 'failed'");
        }
    }

    Optional<Map<String, Object>> pick(String line) {
        boolean escaped = text.contains("\"") || text.contains("\\");
        if (!hasStatus(line) || !(escaped || line.toLowerCase(Locale.ROOT).contains(text))) {
            return Optional.empty();
        }
        try {
            return Optional.of(JSON.std.mapFrom(line))
                    .filter(entry -> Stream.of("url", "mime", "reason", "title")
                            .anyMatch(field -> entry.getOrDefault(field, "")
                                    .toString()
                                    .toLowerCase(Locale.ROOT)
                                    .contains(text)));
        } catch (JacksonException _) {
            // A crash can leave half a line, until the job is continued.
            return Optional.empty();
        }
    }

    private boolean hasStatus(String line) {
        int at = line.indexOf(STATUS) + STATUS.length();
        if (status.endsWith("xx")) {
            return line.startsWith(status.substring(0, 1), at) && line.indexOf(',', at) == at + 3;
        }
        return status.isEmpty() || line.startsWith(status.equals("failed") ? "-" : status + ",", at);
    }
}
