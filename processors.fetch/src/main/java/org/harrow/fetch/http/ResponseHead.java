package org.harrow.fetch.http;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Headers;

/** A response's status line and headers, read as leniently as browsers read them. */
record ResponseHead(int status, boolean http11, Headers headers) {
    /** The body ends when the connection does. */
    static final long UNTIL_CLOSE = -1;

    static final long CHUNKED = -2;

    private static final Pattern STATUS_LINE =
            Pattern.compile("(?i)[ \\t]*(?:HTTP/?([\\d.]*)|ICY)[ \\t]+([1-9]\\d\\d)(?!\\d)");

    /** The next line without its break. */
    interface Lines {
        String next() throws IOException;
    }

    /** Empty if the first line is no status line. Lines that are no header are passed over. */
    static Optional<ResponseHead> read(String firstLine, Lines lines) throws IOException {
        Matcher statusLine = STATUS_LINE.matcher(firstLine);
        if (!statusLine.lookingAt()) {
            return Optional.empty();
        }
        List<Headers.Field> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        for (String line = lines.next(); !line.isEmpty(); line = lines.next()) {
            if (line.charAt(0) == ' ' || line.charAt(0) == '\t') {
                field.append(' ').append(line.trim());
            } else {
                add(field, fields);
                field.append(line);
            }
        }
        add(field, fields);
        return Optional.of(new ResponseHead(
                Integer.parseInt(statusLine.group(2)), "1.1".equals(statusLine.group(1)), new Headers(fields)));
    }

    private static void add(StringBuilder field, List<Headers.Field> fields) {
        int colon = field.indexOf(":");
        if (colon > 0) {
            fields.add(new Headers.Field(
                    field.substring(0, colon).trim(), field.substring(colon + 1).trim()));
        }
        field.setLength(0);
    }

    boolean isInterim() {
        return status < 200 && status != 101;
    }

    /** The body's length, {@link #CHUNKED} or {@link #UNTIL_CLOSE}, by RFC 9112, section 6.3. */
    long bodyLength() {
        return hasNoBody() ? 0 : declaredLength();
    }

    /** Whether the connection can take another request once this body has been read. */
    boolean keepsAlive() {
        List<String> connection = tokens("Connection");
        // Some servers send the body that they declare, whatever the status.
        boolean bodyMayFollow = hasNoBody() && declaredLength() != 0 && declaredLength() != UNTIL_CLOSE;
        // By RFC 9112, section 6.1, it is in doubt where such a body ends, and so where the next response starts.
        boolean doubtfulFraming = headers.first("Transfer-Encoding").isPresent()
                && (!http11 || headers.first("Content-Length").isPresent());
        return status != 101
                && !bodyMayFollow
                && !doubtfulFraming
                && bodyLength() != UNTIL_CLOSE
                && !connection.contains("close")
                && (http11 || connection.contains("keep-alive"));
    }

    /** The comma-separated values of all headers of that name, in lower case. */
    List<String> tokens(String name) {
        List<String> tokens = new ArrayList<>();
        for (Headers.Field field : headers.fields()) {
            if (field.name().equalsIgnoreCase(name)) {
                for (String token : field.value().split(",", -1)) {
                    if (!token.isBlank()) {
                        tokens.add(token.trim().toLowerCase(Locale.ROOT));
                    }
                }
            }
        }
        return tokens;
    }

    private boolean hasNoBody() {
        return status < 200 || status == 204 || status == 304;
    }

    private long declaredLength() {
        if (tokens("Transfer-Encoding").contains("chunked")) {
            return CHUNKED;
        }
        List<String> lengths = tokens("Content-Length");
        if (lengths.isEmpty() || Collections.frequency(lengths, lengths.getFirst()) < lengths.size()) {
            return UNTIL_CLOSE;
        }
        try {
            return Math.max(Long.parseLong(lengths.getFirst()), UNTIL_CLOSE);
        } catch (NumberFormatException _) {
            return UNTIL_CLOSE;
        }
    }
}
