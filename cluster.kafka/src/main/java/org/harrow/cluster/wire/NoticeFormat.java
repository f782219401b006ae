package org.harrow.cluster.wire;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.harrow.api.control.EndReason;

/** The encoding of the control topic's messages. */
public final class NoticeFormat {
    private static final int TERMS = 1;
    private static final int PAUSE = 2;
    private static final int END = 3;
    private static final int REPORT = 4;
    private static final int EXCLUSION = 5;

    private NoticeFormat() {}

    public static byte[] encode(Notice notice) {
        Encoder out = new Encoder().number(Encoder.VERSION);
        Encoder written = switch (notice) {
            case Notice.Terms terms ->
                out.number(TERMS)
                        .text(terms.crawl())
                        .number(terms.partitions())
                        .map(terms.scope())
                        .flag(terms.replaces());
            case Notice.Pause(boolean paused) -> out.number(PAUSE).flag(paused);
            case Notice.Exclusion(String pattern, boolean inForce) ->
                out.number(EXCLUSION).text(pattern).flag(inForce);
            case Notice.End(EndReason reason) -> out.number(END).text(reason.name());
            case Notice.Report report -> write(out.number(REPORT), report);
        };
        return written.toBytes();
    }

    public static Notice decode(ConsumerRecord<String, byte[]> message) {
        return Decoder.read(message, in -> switch (in.integer()) {
            case TERMS -> new Notice.Terms(in.text(), in.integer(), in.map(), in.flag());
            case PAUSE -> new Notice.Pause(in.flag());
            case EXCLUSION -> new Notice.Exclusion(in.text(), in.flag());
            case END -> new Notice.End(EndReason.valueOf(in.text()));
            case REPORT -> report(in);
            default -> throw new IllegalArgumentException("unknown notice");
        });
    }

    private static Encoder write(Encoder out, Notice.Report report) {
        Notice.Totals totals = report.totals();
        out.text(report.worker()).text(report.activity().name());
        out.number(totals.queued()).number(totals.fetched()).number(totals.failed());
        out.number(totals.pages()).number(totals.bytes()).number(totals.elapsedMillis());
        out.number(report.maxPages());
        report.claims()
                .forEach(claim -> out.number(claim.partition())
                        .number(claim.offset())
                        .flag(claim.active())
                        .number(claim.hosts()));
        return out;
    }

    private static Notice.Report report(Decoder in) {
        String worker = in.text();
        Notice.Activity activity = Notice.Activity.valueOf(in.text());
        Notice.Totals totals =
                new Notice.Totals(in.number(), in.number(), in.number(), in.number(), in.number(), in.number());
        long maxPages = in.number();
        List<Notice.Claim> claims = new ArrayList<>();
        while (in.hasMore()) {
            claims.add(new Notice.Claim(in.integer(), in.number(), in.flag(), in.integer()));
        }
        return new Notice.Report(worker, activity, totals, maxPages, List.copyOf(claims));
    }
}
