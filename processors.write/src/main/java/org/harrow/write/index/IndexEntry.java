package org.harrow.write.index;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.harrow.write.io.Json;

/**
 * One capture in a CDXJ index. What is unknown is "". Immutable.
 *
 * @param key the URL in the SURT form that pywb looks up
 * @param timestamp 14 digits
 * @param recordId without angle brackets
 * @param truncated the record's WARC-Truncated
 */
public record IndexEntry(
        String key,
        String timestamp,
        String url,
        String mime,
        String status,
        String digest,
        String recordId,
        String truncated,
        Validators validators,
        Request request,
        Location location) {
    public static final String REVISIT = "warc/revisit";
    public static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss").withZone(ZoneOffset.UTC);

    /** The gzip member that holds a record. */
    public record Location(String filename, long offset, long length) {}

    /** What a conditional request can send, and the size of the payload whose download it can save. */
    public record Validators(String etag, String lastModified, String payloadSize) {
        public static final Validators NONE = new Validators("", "", "");

        public static Validators of(String etag, String lastModified, String payloadSize) {
            return etag.isEmpty() && lastModified.isEmpty() ? NONE : new Validators(etag, lastModified, payloadSize);
        }

        /** Reads what {@link #addTo} wrote. */
        public static Validators of(Json.Fields fields) {
            return of(fields.text("etag"), fields.text("lastModified"), fields.text("payloadSize"));
        }

        public void addTo(Map<String, ? super String> fields) {
            fields.put("etag", etag);
            fields.put("lastModified", lastModified);
            fields.put("payloadSize", payloadSize);
        }
    }

    /** The method, and the body in the form of a query, by which replay tools tell requests for one URL apart. */
    public record Request(String method, String body) {
        public static final Request GET = new Request("", "");

        public boolean isGet() {
            return method.isEmpty();
        }
    }

    /** Reads a line, or throws IllegalArgumentException. */
    public static IndexEntry parse(String line) {
        String[] parts = line.split(" ", 3);
        if (parts.length < 3 || parts[1].length() < 14) {
            throw new IllegalArgumentException("not a CDXJ line: a key, a timestamp and a JSON object");
        }
        Json.Fields fields = Json.read(parts[2]);
        return new IndexEntry(
                parts[0],
                parts[1].substring(0, 14),
                fields.text("url"),
                fields.text("mime"),
                fields.text("status"),
                fields.text("digest"),
                fields.text("recordId"),
                fields.text("truncated"),
                Validators.of(fields),
                new Request(fields.text("method"), fields.text("requestBody")),
                new Location(fields.text("filename"), fields.number("offset"), fields.number("length")));
    }

    public boolean isRevisit() {
        return mime.equals(REVISIT);
    }

    public Instant date() {
        return TIMESTAMP.parse(timestamp, Instant::from);
    }

    /** The same record in another place. */
    public IndexEntry at(String filename, long offset) {
        Location moved = new Location(filename, offset, location.length());
        return new IndexEntry(
                key, timestamp, url, mime, status, digest, recordId, truncated, validators, request, moved);
    }

    /** The line, without its line break. Numbers are quoted, as pywb writes them. */
    public String line() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("url", url);
        fields.put("mime", mime);
        fields.put("status", status);
        fields.put("digest", digest);
        fields.put("length", Long.toString(location.length()));
        fields.put("offset", Long.toString(location.offset()));
        fields.put("filename", location.filename());
        fields.put("recordId", recordId);
        fields.put("truncated", truncated);
        validators.addTo(fields);
        fields.put("method", request.method());
        fields.put("requestBody", request.body());
        return key + ' ' + timestamp + ' ' + Json.write(fields);
    }
}
