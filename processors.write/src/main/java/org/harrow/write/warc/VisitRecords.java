package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Spool;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.index.LeafTypes;
import org.harrow.write.index.Original;
import org.netpreserve.jwarc.HttpRequest;
import org.netpreserve.jwarc.URIs;
import org.netpreserve.jwarc.WarcRevisit;
import org.netpreserve.jwarc.cdx.CdxRequestEncoder;

/** The records of one capture, and its entry in the index. It belongs to the visit's thread. */
final class VisitRecords {
    private static final String HTTP_RESPONSE = "application/http; msgtype=response";
    private static final String HTTP_REQUEST = "application/http; msgtype=request";
    private static final int BYTES_PER_OUTLINK = 96;
    private static final int MAX_MEDIA_TYPE = 255;

    private final Visit visit;
    private final Capture capture;
    private final Capture.Wire wire;
    private final String url;
    private final Optional<Original> original;
    private final boolean notModified;
    private final String date;
    private final String address;
    private final String mainId = RecordHeader.newId();
    private final PendingRecord main;

    VisitRecords(Visit visit, Capture capture) throws IOException {
        this.visit = visit;
        this.capture = capture;
        wire = capture.wire();
        url = visit.url().withoutFragment().toString();
        date = RecordHeader.date(wire.start());
        address = wire.address().map(VisitRecords::withoutZone).orElse("");
        original = Original.of(visit);
        notModified = original.isPresent()
                && Original.NOT_MODIFIED.equals(visit.notes().get(Notes.DUPLICATE));
        main = isLookup() ? lookup() : original.isPresent() ? revisit(original.get()) : response();
    }

    /** The response or revisit record. */
    PendingRecord main() {
        return main;
    }

    /** The request and metadata records, which follow it. */
    List<PendingRecord> companions() throws IOException {
        if (isLookup()) {
            return List.of();
        }
        return List.of(
                companion("request").with("WARC-IP-Address", address).around(HTTP_REQUEST, wire.request()),
                companion("metadata").around(WarcFields.CONTENT_TYPE, metadata()));
    }

    /** The entry for the main record, whose file and offset are not known yet. */
    IndexEntry indexEntry(long length) throws IOException {
        String type = capture.mediaType();
        IndexEntry.Request request = indexedRequest();
        String query = "__wb_method=" + request.method() + (request.body().isEmpty() ? "" : "&" + request.body());
        return new IndexEntry(
                URIs.toNormalizedSurt(request.isGet() ? url : url + (url.contains("?") ? '&' : '?') + query),
                IndexEntry.TIMESTAMP.format(wire.start()),
                url,
                original.isPresent() ? IndexEntry.REVISIT : indexedType(type),
                // Replay tools take a revisit without a status to have its original's.
                isLookup() || notModified ? "" : Integer.toString(capture.status()),
                original.map(Original::digest).orElse(capture.payloadDigest()),
                mainId,
                truncation(),
                LeafTypes.contains(type)
                        ? IndexEntry.Validators.of(header("ETag"), header("Last-Modified"), payloadSize())
                        : IndexEntry.Validators.NONE,
                request,
                new IndexEntry.Location("", 0, length));
    }

    private String payloadSize() {
        return notModified
                ? visit.notes().getOrDefault(Original.SIZE, "")
                : Long.toString(capture.payload().size());
    }

    /** A site cannot pass its response off as a revisit. */
    private static String indexedType(String type) {
        return type.isEmpty() || type.length() > MAX_MEDIA_TYPE || type.equals(IndexEntry.REVISIT) ? "unk" : type;
    }

    private boolean isLookup() {
        return capture.status() == Status.DNS_SUCCESS;
    }

    /** What is not a GET gets a key of its own, as in pywb, so that it is replayed only for the same request. */
    private IndexEntry.Request indexedRequest() throws IOException {
        try (InputStream start = wire.request().open()) {
            if (wire.request().size() == 0 || new String(start.readNBytes(4), ISO_8859_1).equals("GET ")) {
                return IndexEntry.Request.GET;
            }
        }
        try (InputStream bytes = wire.request().open()) {
            HttpRequest request = HttpRequest.parse(Channels.newChannel(bytes));
            String[] query = CdxRequestEncoder.encode(request).split("&", 2);
            return new IndexEntry.Request(
                    request.method(), query.length < 2 || query[1].equals("__wb_post_data=") ? "" : query[1]);
        }
    }

    private PendingRecord lookup() {
        return captured("response")
                .with("WARC-Block-Digest", capture.payloadDigest())
                .around("text/dns", capture.payload());
    }

    private PendingRecord response() {
        return captured("response")
                .with("WARC-Payload-Digest", capture.payloadDigest())
                .with("WARC-Truncated", truncation())
                .around(HTTP_RESPONSE, wire.response());
    }

    private PendingRecord revisit(Original earlier) throws IOException {
        URI profile = notModified ? WarcRevisit.SERVER_NOT_MODIFIED_1_1 : WarcRevisit.IDENTICAL_PAYLOAD_DIGEST_1_1;
        RecordHeader header = captured("revisit")
                .with("WARC-Profile", profile.toString())
                .with("WARC-Payload-Digest", earlier.digest())
                .with("WARC-Refers-To-Target-URI", earlier.url())
                .with("WARC-Refers-To-Date", earlier.date().toString())
                .withId("WARC-Refers-To", earlier.recordId())
                .with("WARC-Truncated", "length");
        if (notModified) {
            // With the 304's headers as its block, replay tools would answer the browser with that 304.
            return header.with("WARC-Etag", header("ETag"))
                    .with("WARC-Last-Modified", header("Last-Modified"))
                    .around(HTTP_RESPONSE, Body.EMPTY);
        }
        try (InputStream response = wire.response().open()) {
            return header.around(HTTP_RESPONSE, Body.of(ByteBuffer.wrap(response.readNBytes(wire.headLength()))));
        }
    }

    private RecordHeader captured(String type) {
        return new RecordHeader(type, mainId, date).with("WARC-Target-URI", url).with("WARC-IP-Address", address);
    }

    private RecordHeader companion(String type) {
        return new RecordHeader(type, RecordHeader.newId(), date)
                .with("WARC-Target-URI", url)
                .withId("WARC-Concurrent-To", mainId);
    }

    /** An IPv6 zone means nothing on another machine. */
    private static String withoutZone(InetAddress address) {
        String text = address.getHostAddress();
        int zone = text.indexOf('%');
        return zone < 0 ? text : text.substring(0, zone);
    }

    private Body metadata() throws IOException {
        Candidate candidate = visit.candidate();
        Spool block = visit.spool();
        WarcFields fields =
                new WarcFields(block, 256 + BYTES_PER_OUTLINK * visit.outlinks().size());
        if (candidate.isSeed()) {
            fields.flag("seed");
        } else {
            if (candidate.attributes().isSet(Attribute.FORCE_FETCH)) {
                fields.flag("force-fetch");
            }
            candidate.via().ifPresent(via -> fields.add("via", via.toString()));
            fields.add("hopsFromSeed", candidate.hops().toString());
            fields.add("sourceTag", candidate.seed().url().toString());
        }
        fields.add("fetchTimeMs", Long.toString(wire.duration().toMillis()));
        fields.add("charsetForLinkExtraction", visit.notes().getOrDefault(Notes.CHARSET, ""));
        fields.add("robotsPolicy", WarcinfoRecord.robotsPolicy(visit.settings()));
        fields.add("annotations", String.join(",", visit.annotations()));
        for (String name : visit.settings().get(WarcSettings.ATTRIBUTES)) {
            String value = candidate.seed().attributes().get(name);
            fields.add("seedAttribute", value == null ? "" : name + "=" + value);
        }
        for (Outlink link : visit.outlinks()) {
            fields.outlink(link);
        }
        for (Visit.DroppedLink dropped : visit.droppedLinks()) {
            fields.outlink(dropped.link());
        }
        fields.flush();
        return block.body();
    }

    private String truncation() {
        return capture.truncation()
                .map(reason -> reason.name().toLowerCase(Locale.ROOT))
                .orElse("");
    }

    private String header(String name) {
        return capture.headers().first(name).orElse("");
    }
}
