package org.harrow.seeds.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/**
 * The drivers among the plug-ins, and after them those in the distribution's {@code drivers} folder. The latter are no
 * bundles, so that a start-up does not pay for them. Nothing of a plug-in is kept, so it can leave. Any thread may call.
 */
record InstalledDrivers(BundleContext context) implements Drivers {
    /** One for the process, since each would load SQLite's native library anew. Guarded by the class. */
    private static @Nullable ClassLoader shipped;

    @Override
    public Driver forUrl(String url) throws SQLException {
        List<String> broken = new ArrayList<>();
        for (Bundle bundle : context.getBundles()) {
            try {
                for (String name : driverNames(bundle)) {
                    Driver driver = Drivers.instantiate(bundle.loadClass(name));
                    if (driver.acceptsURL(url)) {
                        return driver;
                    }
                }
            } catch (IOException | ReflectiveOperationException | LinkageError | RuntimeException e) {
                broken.add("; the driver in " + bundle.getSymbolicName() + " cannot be loaded: " + e);
            }
        }
        Dialect dialect = Dialect.of(url);
        if (dialect == Dialect.OTHER) {
            throw new SQLException("no driver takes this URL. SQLite, H2 and PostgreSQL are built in; for another"
                    + " database, put its JDBC driver's jar in the plug-ins folder" + String.join("", broken));
        }
        try {
            return Drivers.instantiate(shipped().loadClass(dialect.driverClass()));
        } catch (IOException | ReflectiveOperationException e) {
            throw new SQLException("the driver is missing from the installation's drivers folder: " + e, e);
        }
    }

    private static List<String> driverNames(Bundle bundle) throws IOException {
        URL services = bundle.getState() == Bundle.ACTIVE ? bundle.getEntry("META-INF/services/java.sql.Driver") : null;
        if (services == null) {
            return List.of();
        }
        try (InputStream in = services.openStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.replaceFirst("#.*", "").strip())
                    .filter(name -> !name.isEmpty())
                    .toList();
        }
    }

    private static synchronized ClassLoader shipped() throws IOException {
        if (shipped == null) {
            List<URL> jars = new ArrayList<>();
            Path folder = Path.of(System.getProperty("harrow.home", ""), "drivers");
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
                for (Path jar : files) {
                    jars.add(jar.toUri().toURL());
                }
            }
            shipped = new URLClassLoader("drivers", jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        }
        return shipped;
    }
}
