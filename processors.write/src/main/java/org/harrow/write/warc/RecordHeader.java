package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.harrow.api.plugin.Body;

/** The header of a WARC 1.1 record, field by field. No value can start a line of its own. One thread may use it. */
final class RecordHeader {
    private final StringBuilder text = new StringBuilder(512).append("WARC/1.1\r\n");

    RecordHeader(String type, String id, String date) {
        with("WARC-Type", type).withId("WARC-Record-ID", id).with("WARC-Date", date);
    }

    /** Without angle brackets, as the index has it. */
    static String newId() {
        return "urn:uuid:" + RecordIds.next();
    }

    /** Cut to whole seconds, so that an index's timestamp names it exactly. */
    static String date(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** Adds a field, unless its value is "". */
    RecordHeader with(String name, String value) {
        if (!value.isEmpty()) {
            text.append(name).append(": ").append(WarcFields.safe(value)).append("\r\n");
        }
        return this;
    }

    /** Adds a field that names a record, unless the id is "". */
    RecordHeader withId(String name, String id) {
        return id.isEmpty() ? this : with(name, "<" + id + ">");
    }

    /** Ends the header with what describes this block. */
    PendingRecord around(String contentType, Body block) {
        with("Content-Type", block.size() > 0 ? contentType : "").with("Content-Length", Long.toString(block.size()));
        return new PendingRecord(text.append("\r\n").toString().getBytes(UTF_8), block);
    }
}
