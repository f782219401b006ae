package org.harrow.deploy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.harrow.deploy.BrokenDropException.Remedy;
import org.osgi.framework.Constants;

/** A private copy of a dropped file that is known to be a whole bundle. Later writes to the original cannot reach it. */
record StagedJar(Path copy, String symbolicName, String version) {
    /** These hold the running jobs, or the types that all others share. */
    private static final Set<String> FIXED_BUNDLES =
            Set.of("org.harrow.core.api", "org.harrow.core.engine", "org.harrow.core.deploy", "org.harrow.shell");

    static final String API_PACKAGES = "org.harrow.api.";

    static StagedJar stage(Path file, Path stagingDirectory) throws BrokenDropException {
        try {
            Path copy = Files.createTempFile(Files.createDirectories(stagingDirectory), "staged-", ".jar");
            try {
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
                return check(copy, String.valueOf(file.getFileName()));
            } catch (IOException | BrokenDropException e) {
                Files.deleteIfExists(copy);
                throw e;
            }
        } catch (IOException e) {
            throw new BrokenDropException("it cannot be read (" + e + "); mend that, then touch it", Remedy.PATIENCE);
        }
    }

    InputStream open() throws IOException {
        return Files.newInputStream(copy);
    }

    void discard() {
        // What stays behind goes with the bundle cache when the process ends.
        var _ = copy.toFile().delete();
    }

    private static StagedJar check(Path copy, String fileName) throws BrokenDropException, IOException {
        Attributes headers = headersIfWhole(copy);
        if (!header(headers, Constants.IMPORT_PACKAGE).contains(API_PACKAGES)) {
            headers = DriverWrapper.wrapIfDriver(copy, fileName).orElse(headers);
        }
        String name = header(headers, Constants.BUNDLE_SYMBOLICNAME)
                .replaceFirst(";.*", "")
                .strip();
        if (name.isEmpty()) {
            throw new BrokenDropException("it is not a bundle (its manifest has no Bundle-SymbolicName); "
                    + "build it with bnd, as the projects of 'harrow plugin new' do");
        }
        if (FIXED_BUNDLES.contains(name)) {
            throw new BrokenDropException(name + " cannot be replaced while Harrow runs; "
                    + "put it in the distribution's bundles folder and restart");
        }
        if (!header(headers, Constants.FRAGMENT_HOST).isEmpty()) {
            throw new BrokenDropException("it is a fragment; build it into its host bundle and drop that");
        }
        String version = header(headers, Constants.BUNDLE_VERSION).strip();
        return new StagedJar(copy, name, version.isEmpty() ? "0.0.0" : version);
    }

    /** Reads the jar from both ends: the index of a half-written file may be the old jar's, or an embedded jar's. */
    private static Attributes headersIfWhole(Path copy) throws BrokenDropException {
        try (JarFile indexed = new JarFile(copy.toFile(), false);
                ZipInputStream streamed = new ZipInputStream(Files.newInputStream(copy))) {
            Set<String> entries = new HashSet<>();
            for (ZipEntry entry = streamed.getNextEntry(); entry != null; entry = streamed.getNextEntry()) {
                streamed.closeEntry(); // This reads the entry, and verifies its checksum.
                entries.add(fingerprint(entry));
            }
            if (!entries.equals(indexed.stream().map(StagedJar::fingerprint).collect(Collectors.toSet()))) {
                throw new IOException("its index does not match its entries");
            }
            return Objects.requireNonNullElseGet(indexed.getManifest(), Manifest::new)
                    .getMainAttributes();
        } catch (IOException | IllegalArgumentException e) {
            throw new BrokenDropException(
                    "it is not a whole jar (" + e.getMessage() + "); copy it again", Remedy.PATIENCE);
        }
    }

    private static String fingerprint(ZipEntry entry) {
        return entry.getName() + " " + entry.getCrc();
    }

    private static String header(Attributes headers, String name) {
        return Objects.requireNonNullElse(headers.getValue(name), "");
    }
}
