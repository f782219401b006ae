package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.MessageHeaders;

/** A WARC record, read whole into memory. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ArchivedRecord(Path file, long offset, MessageHeaders headers, byte[] block) {
    /** A WARC header, or "". */
    public String header(String name) {
        return headers.first(name).orElse("");
    }

    public String type() {
        return header("WARC-Type");
    }

    public String url() {
        return header("WARC-Target-URI");
    }

    /** The whole block, HTTP headers included. */
    public String text() {
        return new String(block, UTF_8);
    }

    /** The block of a response record, parsed. */
    public HttpResponse http() throws IOException {
        return HttpResponse.parse(Channels.newChannel(new ByteArrayInputStream(block)));
    }

    /** A response's body, without transfer and content codings. */
    public String body() throws IOException {
        return new String(http().bodyDecoded().stream().readAllBytes(), UTF_8);
    }
}
