package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** Makes small gzip files with a huge content, quickly: the repeated part is packed once, as a member of its own. */
public final class Gzip {
    private Gzip() {}

    public static byte[] repeating(String head, byte[] part, int times, String tail) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(member(head.getBytes(UTF_8)));
        byte[] packed = member(part);
        for (int i = 0; i < times; i++) {
            file.write(packed);
        }
        file.write(member(tail.getBytes(UTF_8)));
        return file.toByteArray();
    }

    private static byte[] member(byte[] content) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(content);
        }
        return member.toByteArray();
    }
}
