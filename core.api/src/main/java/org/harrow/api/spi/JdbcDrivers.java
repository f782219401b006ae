package org.harrow.api.spi;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JDBC drivers in the distribution's {@code drivers} folder. They are no bundles, so that a start does not pay for them. */
public final class JdbcDrivers {
    /** One for the process, since each would load SQLite's native library anew. Guarded by the class. */
    private static @Nullable ClassLoader shipped;

    private JdbcDrivers() {}

    /** Their class loader, which loads nothing until it is asked for a class. Any thread may call it. */
    public static synchronized ClassLoader shipped() throws IOException {
        if (shipped == null) {
            List<URL> jars = new ArrayList<>();
            Path folder = Path.of(System.getProperty("harrow.home", ""), "drivers");
            if (Files.isDirectory(folder)) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
                    for (Path jar : files) {
                        jars.add(jar.toUri().toURL());
                    }
                }
            }
            shipped = new URLClassLoader("drivers", jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        }
        return shipped;
    }
}
