package org.harrow.write.wacz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.harrow.api.plugin.Identity;
import org.harrow.write.io.Json;
import org.harrow.write.io.Sha256Stream;
import org.harrow.write.io.Sink;

/** Writes a WACZ's ZIP file, and at its end the data package that lists every entry. One thread may use it. */
final class PackageZip {
    private final ZipOutputStream zip;
    private final List<Map<String, Object>> resources = new ArrayList<>();

    PackageZip(OutputStream out) {
        zip = new ZipOutputStream(out);
    }

    /** Adds a file without compressing it, so that a reader can fetch any range of it. */
    void store(String path, Path file) throws IOException {
        CRC32 crc = new CRC32();
        Sha256Stream.Sum sum = Sha256Stream.of(new CheckedInputStream(Files.newInputStream(file), crc));
        ZipEntry entry = new ZipEntry(path);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(sum.size());
        entry.setCrc(crc.getValue());
        zip.putNextEntry(entry);
        Files.copy(file, zip);
        list(path, sum);
    }

    void compress(String path, Sink<OutputStream> content) throws IOException {
        list(path, deflate(path, content));
    }

    /** Ends the ZIP file, and leaves its stream open. */
    void finish(String title, String description) throws IOException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Sha256Stream.Sum sum = writeJson(
                Wacz.DATA_PACKAGE,
                Json.object(
                        "profile",
                        "data-package",
                        "wacz_version",
                        "1.1.1",
                        "title",
                        title,
                        "description",
                        description,
                        "created",
                        now,
                        "modified",
                        now,
                        "software",
                        "Harrow " + Identity.VERSION,
                        "resources",
                        resources));
        writeJson(Wacz.DATA_PACKAGE_DIGEST, Json.object("path", Wacz.DATA_PACKAGE, "hash", "sha256:" + sum.sha256()));
        zip.finish();
    }

    private Sha256Stream.Sum writeJson(String path, Map<String, Object> object) throws IOException {
        return deflate(path, out -> out.write((Json.write(object) + "\n").getBytes(UTF_8)));
    }

    private Sha256Stream.Sum deflate(String path, Sink<OutputStream> content) throws IOException {
        zip.putNextEntry(new ZipEntry(path));
        Sha256Stream hashed = new Sha256Stream(zip);
        content.accept(hashed);
        return hashed.finish();
    }

    private void list(String path, Sha256Stream.Sum sum) {
        // A data package allows only these characters in a name.
        String name =
                path.substring(path.indexOf('/') + 1).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9._-]", "_");
        resources.add(Json.object("name", name, "path", path, "hash", "sha256:" + sum.sha256(), "bytes", sum.size()));
    }
}
