package org.harrow.seeds.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.harrow.api.spi.JdbcDrivers;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** The drivers among the plug-ins, and then the shipped ones. Nothing of a plug-in is kept, so it can leave. Any thread may call it. */
record InstalledDrivers(BundleContext context) implements Drivers {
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
            return Drivers.instantiate(JdbcDrivers.shipped().loadClass(dialect.driverClass()));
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
}
