package org.harrow.write.verify;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.harrow.write.index.IndexEntry;
import org.netpreserve.jwarc.MessageBody;
import org.netpreserve.jwarc.ParsingException;
import org.netpreserve.jwarc.WarcCaptureRecord;
import org.netpreserve.jwarc.WarcDigest;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResource;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcRevisit;

/** Checks the headers and digests of one file's records, one after another. One thread may use it. */
final class RecordCheck {
    private static final List<String> MANDATORY = List.of("WARC-Type", "WARC-Record-ID", "WARC-Date", "Content-Length");
    private static final Set<String> WITH_TARGET =
            Set.of("response", "resource", "request", "revisit", "conversion", "continuation");
    private static final Set<String> CAPTURES = Set.of("response", "revisit", "resource");

    private final Findings findings;
    private final String file;
    private final ByteBuffer payloadBytes = ByteBuffer.allocate(16 << 10);
    private long offset;

    /** The records of one visit share their date. */
    private String lastDate = "";

    private String lastTimestamp = "";

    /** What a log and an index should say of a record. {@code status} is "" where the record does not tell it. */
    record Summary(String url, String timestamp, String status, String digest) {}

    RecordCheck(Findings findings, String file) {
        this.findings = findings;
        this.file = file;
    }

    /** Prepares a reader for {@link #check}. */
    WarcReader watch(WarcReader reader) {
        reader.calculateBlockDigest();
        reader.onWarning(this::fault);
        return reader;
    }

    /** Reads a gzip member's content to its end, and sums up its record. */
    Optional<Summary> member(WarcReader content, long at) throws IOException {
        offset = at;
        WarcReader reader = watch(content);
        Optional<Summary> first = Optional.empty();
        int count = 0;
        for (Optional<WarcRecord> record = reader.next(); record.isPresent(); record = reader.next()) {
            Optional<Summary> capture = check(record.get(), at);
            first = count++ == 0 ? capture : first;
        }
        if (count > 1) {
            fault(count + " records share a gzip member, so replay tools cannot seek to them");
        }
        return first;
    }

    /** Reads the record to its end, and sums it up if it is a capture. */
    Optional<Summary> check(WarcRecord record, long at) throws IOException {
        offset = at;
        findings.countRecord();
        String type = field(record, "WARC-Type");
        MANDATORY.forEach(name -> requireOnce(record, name));
        if (WITH_TARGET.contains(type)) {
            requireOnce(record, "WARC-Target-URI");
        }
        if (type.equals("revisit")) {
            requireOnce(record, "WARC-Profile");
        }
        String timestamp = timestamp(record);
        String status = checkPayload(record);
        Optional<WarcDigest> block = record.blockDigest();
        if (block.isPresent()) {
            record.calculatedBlockDigest().ifPresent(actual -> compare("block", block.get(), actual));
        }
        record.body().consume();
        if (record instanceof WarcCaptureRecord capture
                && !field(record, "WARC-Target-URI").isEmpty()
                && CAPTURES.contains(type)) {
            String digest = capture.payloadDigest()
                    .or(record::blockDigest)
                    .map(WarcDigest::prefixedBase32)
                    .orElse("");
            return Optional.of(new Summary(capture.target(), timestamp, status, digest));
        }
        return Optional.empty();
    }

    /** Returns the HTTP status, if there is one. */
    private String checkPayload(WarcRecord record) throws IOException {
        boolean http = field(record, "Content-Type").startsWith("application/http")
                && !field(record, "Content-Length").equals("0");
        String status = "";
        try {
            if (http && record instanceof WarcRevisit revisit) {
                status = Integer.toString(revisit.http().status());
            } else if (http && record instanceof WarcResponse response) {
                status = Integer.toString(response.http().status());
                // Where chunking breaks off, readers differ on which bytes are payload.
                boolean chunked =
                        response.http().headers().first("Transfer-Encoding").isPresent();
                if (!chunked || field(record, "WARC-Truncated").isEmpty()) {
                    checkPayloadDigest(response, response.http().body());
                }
            } else if (record instanceof WarcResource resource) {
                checkPayloadDigest(resource, resource.body());
            }
        } catch (ParsingException | EOFException e) {
            // A response that is marked as cut may end anywhere, even inside a chunk's framing.
            if (field(record, "WARC-Truncated").isEmpty()) {
                fault("the payload cannot be read: " + Findings.reason(e));
            }
        }
        return status;
    }

    private void checkPayloadDigest(WarcCaptureRecord capture, MessageBody payload) throws IOException {
        Optional<WarcDigest> stated = capture.payloadDigest();
        if (stated.isEmpty()) {
            return;
        }
        try {
            MessageDigest actual = stated.get().getDigester();
            while (payload.read(payloadBytes.clear()) >= 0) {
                actual.update(payloadBytes.flip());
            }
            compare("payload", stated.get(), new WarcDigest(actual));
        } catch (NoSuchAlgorithmException _) {
            fault("the digest algorithm " + stated.get().algorithm() + " is unknown");
        }
    }

    private void compare(String part, WarcDigest stated, WarcDigest actual) {
        findings.countDigest();
        if (!Arrays.equals(stated.bytes(), actual.bytes())) {
            fault("the " + part + " digest is " + actual.prefixedBase32() + ", but the header says "
                    + stated.prefixedBase32());
        }
    }

    private String timestamp(WarcRecord record) {
        String date = field(record, "WARC-Date");
        try {
            if (!date.equals(lastDate)) {
                lastTimestamp = date.isEmpty() ? "" : IndexEntry.TIMESTAMP.format(Instant.parse(date));
                lastDate = date;
            }
            return lastTimestamp;
        } catch (DateTimeException _) {
            fault("WARC-Date is no date: " + date);
            return "";
        }
    }

    private void requireOnce(WarcRecord record, String name) {
        int count = record.headers().all(name).size();
        if (count != 1) {
            fault(name + (count == 0 ? " is missing" : " is repeated"));
        }
    }

    private void fault(String fault) {
        findings.fault(WarcCheck.place(file, offset), fault);
    }

    private static String field(WarcRecord record, String name) {
        return record.headers().first(name).orElse("");
    }
}
