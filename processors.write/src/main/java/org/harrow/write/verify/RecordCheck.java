package org.harrow.write.verify;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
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
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResource;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcRevisit;

/** Checks one record's header and digests. */
final class RecordCheck {
    private static final List<String> MANDATORY = List.of("WARC-Type", "WARC-Record-ID", "WARC-Date", "Content-Length");
    private static final Set<String> WITH_TARGET =
            Set.of("response", "resource", "request", "revisit", "conversion", "continuation");

    private final Findings findings;
    private final String place;
    private final WarcRecord record;

    /** What a log and an index should say of a record. {@code status} is "" where the record does not tell it. */
    record Summary(String url, String timestamp, String status, String digest) {}

    RecordCheck(Findings findings, String place, WarcRecord record) {
        this.findings = findings;
        this.place = place;
        this.record = record;
    }

    /** Reads the record to its end, and sums it up if it is a capture. */
    Optional<Summary> run() throws IOException {
        findings.countRecord();
        String type = field("WARC-Type");
        MANDATORY.forEach(this::requireOnce);
        if (WITH_TARGET.contains(type)) {
            requireOnce("WARC-Target-URI");
        }
        if (type.equals("revisit")) {
            requireOnce("WARC-Profile");
        }
        String timestamp = timestamp();
        String status = checkPayload();
        Optional<WarcDigest> block = record.blockDigest();
        if (block.isPresent()) {
            record.calculatedBlockDigest().ifPresent(actual -> compare("block", block.get(), actual));
        }
        record.body().consume();
        if (record instanceof WarcCaptureRecord capture
                && !field("WARC-Target-URI").isEmpty()
                && Set.of("response", "revisit", "resource").contains(type)) {
            String digest = capture.payloadDigest()
                    .or(record::blockDigest)
                    .map(WarcDigest::prefixedBase32)
                    .orElse("");
            return Optional.of(new Summary(capture.target(), timestamp, status, digest));
        }
        return Optional.empty();
    }

    /** Returns the HTTP status, if there is one. */
    private String checkPayload() throws IOException {
        boolean http = field("Content-Type").startsWith("application/http")
                && !field("Content-Length").equals("0");
        String status = "";
        try {
            if (http && record instanceof WarcRevisit revisit) {
                status = Integer.toString(revisit.http().status());
            } else if (http && record instanceof WarcResponse response) {
                status = Integer.toString(response.http().status());
                // Where chunking breaks off, readers differ on which bytes are payload.
                boolean chunked =
                        response.http().headers().first("Transfer-Encoding").isPresent();
                if (!chunked || field("WARC-Truncated").isEmpty()) {
                    checkPayloadDigest(response, response.http().body());
                }
            } else if (record instanceof WarcResource resource) {
                checkPayloadDigest(resource, resource.body());
            }
        } catch (ParsingException | EOFException e) {
            // A response that is marked as cut may end anywhere, even inside a chunk's framing.
            if (field("WARC-Truncated").isEmpty()) {
                findings.fault(place, "the payload cannot be read: " + Findings.reason(e));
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
            payload.stream().transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), actual));
            compare("payload", stated.get(), new WarcDigest(actual));
        } catch (NoSuchAlgorithmException _) {
            findings.fault(place, "the digest algorithm " + stated.get().algorithm() + " is unknown");
        }
    }

    private void compare(String part, WarcDigest stated, WarcDigest actual) {
        findings.countDigest();
        if (!Arrays.equals(stated.bytes(), actual.bytes())) {
            findings.fault(
                    place,
                    "the " + part + " digest is " + actual.prefixedBase32() + ", but the header says "
                            + stated.prefixedBase32());
        }
    }

    private String timestamp() {
        String date = field("WARC-Date");
        try {
            return date.isEmpty() ? "" : IndexEntry.TIMESTAMP.format(Instant.parse(date));
        } catch (DateTimeException _) {
            findings.fault(place, "WARC-Date is no date: " + date);
            return "";
        }
    }

    private void requireOnce(String name) {
        int count = record.headers().all(name).size();
        if (count != 1) {
            findings.fault(place, name + (count == 0 ? " is missing" : " is repeated"));
        }
    }

    private String field(String name) {
        return record.headers().first(name).orElse("");
    }
}
