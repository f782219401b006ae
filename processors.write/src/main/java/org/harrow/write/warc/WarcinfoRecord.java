package org.harrow.write.warc;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Identity;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.RobotsPolicy;
import org.harrow.api.settings.Settings;

/** The record that starts every WARC, as a gzip member. */
public final class WarcinfoRecord {
    private static final String STANDARD =
            "https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/";

    private WarcinfoRecord() {}

    /** For a file of records copied from other WARCs. */
    public static byte[] described(String filename, String description) throws IOException {
        return write(filename, fields -> fields.add("description", description));
    }

    static byte[] of(String filename, JobContext job) throws IOException {
        Settings settings = job.settings();
        return write(filename, fields -> {
            fields.add("operator", settings.get(Identity.OPERATOR));
            settings.get(Identity.CONTACT).ifPresent(contact -> fields.add("operator-contact", contact.toString()));
            fields.add("isPartOf", job.jobName());
            fields.add("description", settings.get(Identity.DESCRIPTION));
            fields.add("label", settings.get(WarcSettings.LABEL).orElse(""));
            fields.add("robots", robotsPolicy(settings));
            fields.add("http-header-user-agent", Identity.userAgent(settings));
            new TreeMap<>(settings.get(WarcSettings.INFO))
                    .forEach((name, value) -> fields.add(WarcFields.name(name), value));
            job.archive().bundles().forEach((bundle, version) -> fields.add("bundle", bundle + " " + version));
        });
    }

    static String robotsPolicy(Settings settings) {
        return settings.get(RobotsPolicy.SETTING)
                .name()
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
    }

    private static byte[] write(String filename, Consumer<WarcFields> particulars) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        WarcFields fields = new WarcFields(text, 1024);
        fields.add("software", "Harrow/" + Identity.VERSION);
        fields.add("format", "WARC File Format 1.1");
        fields.add("conformsTo", STANDARD);
        particulars.accept(fields);
        fields.flush();
        Body block = Body.of(ByteBuffer.wrap(text.toByteArray()));
        PendingRecord record = new RecordHeader("warcinfo", RecordHeader.newId(), RecordHeader.date(Instant.now()))
                .with("WARC-Filename", filename)
                .around(WarcFields.CONTENT_TYPE, block);
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        RecordCompressor.stream(record.header(), block, Deflater.DEFAULT_COMPRESSION, member);
        return member.toByteArray();
    }
}
