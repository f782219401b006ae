package org.harrow.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.harrow.api.bulk.PayloadDigest;
import org.harrow.api.url.WebUrl;

/** The files that a launch keeps of one page, each named by the digest of its URL. Any thread may use it. */
record PageFiles(Path launch, WebUrl page) {
    /** Writes a file durably, over any that an earlier attempt left, and returns its name within the launch. */
    String write(String folder, String extension, byte[] content) {
        byte[] url = page.toString().getBytes(UTF_8);
        PayloadDigest digest = new PayloadDigest();
        digest.update(url, 0, url.length);
        String name = folder + "/" + digest.finish().substring("sha1:".length()) + extension;
        try {
            Path partial = launch.resolve(name + ".open");
            Files.createDirectories(launch.resolve(folder));
            try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
                out.write(content);
                out.getFD().sync();
            }
            Files.move(partial, launch.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
