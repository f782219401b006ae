package org.harrow.write.warc;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.harrow.api.plugin.Body;
import org.netpreserve.jwarc.MessageVersion;
import org.netpreserve.jwarc.WarcRecord;

/** A record that has not been written. jwarc makes its header; the block stays where it is. */
record PendingRecord(WarcRecord header, Body block) {
    /** Completes a header. The date is cut to whole seconds, so that an index's timestamp names it exactly. */
    static PendingRecord of(
            WarcRecord.AbstractBuilder<? extends WarcRecord, ?> header, Instant date, String contentType, Body block) {
        header.version(MessageVersion.WARC_1_1);
        header.date(date.truncatedTo(ChronoUnit.SECONDS));
        header.setHeader("Content-Length", Long.toString(block.size()));
        if (block.size() > 0) {
            header.setHeader("Content-Type", contentType);
        }
        return new PendingRecord(header.build(), block);
    }

    /** The WARC-Record-ID with its angle brackets. */
    String id() {
        return header.headers().first("WARC-Record-ID").orElseThrow();
    }
}
