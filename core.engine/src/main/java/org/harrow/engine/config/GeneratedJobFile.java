package org.harrow.engine.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;

/** A job.yaml that Harrow wrote from a command line. A checksum in its first line tells whether someone has edited it. */
public final class GeneratedJobFile {
    private GeneratedJobFile() {}

    /** Whether the file is absent, or still as Harrow wrote it. */
    public static boolean mayReplace(Path file) throws IOException {
        if (!Files.exists(file)) {
            return true;
        }
        String bytes = Files.readString(file, ISO_8859_1);
        String body = bytes.substring(bytes.indexOf('\n') + 1);
        return bytes.equals(header(body.getBytes(ISO_8859_1)) + body);
    }

    /** The file's text, with literal secrets masked. */
    public static String text(Map<String, Object> values, Catalog catalog) {
        Map<String, Object> shown = new LinkedHashMap<>();
        values.forEach((key, given) -> shown.put(key, catalog.storable(key, given)));
        String body = YamlFile.dump(nested(shown));
        return header(body.getBytes(UTF_8)) + body;
    }

    /** Groups dotted keys by their first part, as people write them. */
    public static Map<String, Object> nested(Map<String, Object> values) {
        Map<String, Object> document = new LinkedHashMap<>();
        Map<String, Map<String, Object>> groups = new HashMap<>();
        values.forEach((key, value) -> {
            int dot = key.indexOf('.');
            if (dot < 0 || values.containsKey(key.substring(0, dot))) {
                document.put(key, value);
            } else {
                Map<String, Object> group = groups.computeIfAbsent(key.substring(0, dot), _ -> new LinkedHashMap<>());
                group.put(key.substring(dot + 1), value);
                document.put(key.substring(0, dot), group);
            }
        });
        return document;
    }

    private static String header(byte[] body) {
        CRC32 checksum = new CRC32();
        checksum.update(body);
        return "# Written by Harrow (%08x), which never rewrites it once you have edited it.\n"
                .formatted(checksum.getValue());
    }
}
