package org.harrow.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.osgi.framework.Constants;

/**
 * Makes a bundle of a JDBC driver's jar. Drivers that have OSGi headers are wrapped too, because those headers often
 * insist on packages that the driver does not need in order to run a query.
 */
final class DriverWrapper {
    /** The entry by which the JDBC seed module finds drivers among the bundles. */
    private static final String DRIVER_LIST = "META-INF/services/java.sql.Driver";

    private static final String NESTED_JAR = "driver.jar";

    private DriverWrapper() {}

    /** If the jar is a driver, replaces it with a bundle that holds it, and returns that bundle's headers. */
    static Optional<Attributes> wrapIfDriver(Path jar, String fileName) throws IOException {
        byte[] drivers;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry list = zip.getEntry(DRIVER_LIST);
            if (list == null) {
                return Optional.empty();
            }
            drivers = zip.getInputStream(list).readAllBytes();
        }
        Manifest manifest = manifest(fileName);
        Path wrapper = jar.resolveSibling(jar.getFileName() + ".wrapper");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(wrapper), manifest)) {
            out.setLevel(Deflater.NO_COMPRESSION);
            out.putNextEntry(new ZipEntry(DRIVER_LIST));
            out.write(drivers);
            out.putNextEntry(new ZipEntry(NESTED_JAR));
            Files.copy(jar, out);
        }
        Files.move(wrapper, jar, StandardCopyOption.REPLACE_EXISTING);
        return Optional.of(manifest.getMainAttributes());
    }

    private static Manifest manifest(String fileName) {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        String stem = fileName.substring(0, fileName.lastIndexOf('.'));
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, "jdbc." + stem.replaceAll("[^\\w-]+", "_"));
        headers.putValue(Constants.BUNDLE_CLASSPATH, NESTED_JAR);
        headers.putValue(Constants.DYNAMICIMPORT_PACKAGE, "*");
        return manifest;
    }
}
