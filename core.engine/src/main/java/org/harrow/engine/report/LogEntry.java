package org.harrow.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.control.Printable;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * What became of one URI, in the two forms in which it is logged.
 *
 * @param reason why it was skipped or failed, or ""
 */
public record LogEntry(
        Candidate candidate,
        int status,
        String reason,
        Optional<Capture> capture,
        int worker,
        List<String> annotations,
        Map<String, String> notes) {

    private static final JsonFactory JSON = new JsonFactory();
    private static final int MAX_MEDIA_TYPE = 127;
    private static final Set<String> OWN_FIELDS = Set.of(
            "time",
            "status",
            "size",
            "url",
            "hops",
            "via",
            "mime",
            "start",
            "ms",
            "digest",
            "seed",
            "role",
            "annotations",
            "reason");

    public static LogEntry of(Visit visit, int worker) {
        String reason = visit.outcome() instanceof Outcome.Missed missed ? missed.reason() : "";
        return new LogEntry(
                visit.candidate(), visit.status(), reason, visit.capture(), worker, visit.annotations(), visit.notes());
    }

    /** For a URI that was never visited. */
    public static LogEntry skipped(Candidate candidate, int status, String reason) {
        return new LogEntry(candidate, status, reason, Optional.empty(), 0, List.of(), Map.of());
    }

    long size() {
        return capture.map(got -> got.payload().size()).orElse(0L);
    }

    /** As in crawl.log: {@code unknown} without a response, {@code no-type} if the response names none that is usable. */
    String mediaType() {
        String type = capture.map(Capture::mediaType).orElse("unknown");
        boolean usable = !type.isEmpty()
                && type.length() <= MAX_MEDIA_TYPE
                && type.chars().allMatch(c -> c < 0x7f);
        return usable ? type : "no-type";
    }

    /** Heritrix's twelve columns. */
    byte[] toLine(String time) {
        Capture got = capture.orElse(null);
        StringBuilder line = new StringBuilder(320).append(time).append(' ');
        padded(line, Integer.toString(status), 5, ' ').append(' ');
        padded(line, got == null ? "-" : Long.toString(size()), 10, ' ').append(' ');
        line.append(candidate.url()).append(' ');
        line.append(candidate.hops().length() == 0 ? "-" : candidate.hops()).append(' ');
        line.append(candidate.via().map(WebUrl::toString).orElse("-")).append(' ');
        padded(line.append(mediaType()).append(" #"), Integer.toString(worker), 3, '0')
                .append(' ');
        if (got == null) {
            line.append("- - ");
        } else {
            Timestamps.DIGITS_17.formatTo(got.wire().start(), line);
            line.append('+').append(got.wire().duration().toMillis()).append(' ');
            line.append(column(got.payloadDigest())).append(' ');
        }
        line.append(candidate.seed().url()).append(' ').append(column(String.join(",", annotations)));
        return line.append('\n').toString().getBytes(UTF_8);
    }

    byte[] toJson(String time) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(640);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject().writeStringProperty("time", time).writeNumberProperty("status", status);
            json.writeStringProperty("url", candidate.url().toString());
            optional(json, "hops", candidate.hops().toString());
            optional(json, "via", candidate.via().map(WebUrl::toString).orElse(""));
            json.writeStringProperty("seed", candidate.seed().url().toString());
            json.writeStringProperty("role", candidate.role().name().toLowerCase(Locale.ROOT));
            optional(json, "reason", reason);
            capture.ifPresent(got -> json.writeNumberProperty("size", size())
                    .writeStringProperty("mime", mediaType())
                    .writeStringProperty(
                            "start", Timestamps.MILLIS.format(got.wire().start()))
                    .writeNumberProperty("ms", got.wire().duration().toMillis())
                    .writeStringProperty("digest", got.payloadDigest()));
            if (!annotations.isEmpty()) {
                json.writeArrayPropertyStart("annotations");
                annotations.forEach(json::writeString);
                json.writeEndArray();
            }
            notes.forEach((name, value) -> optional(json, OWN_FIELDS.contains(name) ? "note-" + name : name, value));
            json.writeEndObject().writeRaw('\n');
        }
        return bytes.toByteArray();
    }

    /** Text is made printable, as these lines are read in terminals too. */
    private static void optional(JsonGenerator json, String name, String value) {
        if (!value.isEmpty()) {
            json.writeStringProperty(name, Printable.line(value));
        }
    }

    private static String column(String text) {
        return text.isEmpty() ? "-" : Printable.line(text).replace(" ", "%20");
    }

    private static StringBuilder padded(StringBuilder line, String text, int width, char filler) {
        return line.repeat(filler, Math.max(0, width - text.length())).append(text);
    }
}
