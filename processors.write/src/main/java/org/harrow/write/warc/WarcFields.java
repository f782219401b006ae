package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.regex.Pattern;
import org.harrow.api.control.Printable;
import org.harrow.api.plugin.Outlink;

/** Writes a block of named fields. No name or value can start a line of its own. One thread may use it. */
final class WarcFields {
    static final String CONTENT_TYPE = "application/warc-fields";

    private static final Pattern NOT_IN_NAME = Pattern.compile("[^A-Za-z0-9._-]");
    private static final int FLUSH_AT = 1 << 16;

    private final StringBuilder text;
    private final OutputStream out;

    WarcFields(OutputStream out, int expectedLength) {
        this.out = out;
        text = new StringBuilder(Math.min(expectedLength, FLUSH_AT));
    }

    /** The text as part of one line. */
    static String safe(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) < ' ' || value.charAt(i) > '~') {
                return Printable.line(value);
            }
        }
        return value;
    }

    /** Makes a field's name of one that the operator chose. */
    static String name(String chosen) {
        return chosen.isEmpty() ? "_" : NOT_IN_NAME.matcher(chosen).replaceAll("_");
    }

    /** Adds a field, unless its value is blank. */
    void add(String name, String value) {
        if (!value.isBlank()) {
            text.append(name).append(": ").append(safe(value.strip())).append("\r\n");
        }
    }

    /** Adds a field that has no value. */
    void flag(String name) {
        text.append(name).append(": \r\n");
    }

    void outlink(Outlink link) throws IOException {
        // The URL parser has removed or encoded every control character.
        text.append("outlink: ")
                .append(link.url())
                .append(' ')
                .append(link.hop().letter());
        text.append(' ').append(safe(link.context())).append("\r\n");
        if (text.length() >= FLUSH_AT) {
            flush();
        }
    }

    void flush() throws IOException {
        out.write(text.toString().getBytes(UTF_8));
        text.setLength(0);
    }
}
