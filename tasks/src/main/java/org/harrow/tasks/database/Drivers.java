package org.harrow.tasks.database;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The JDBC drivers in the distribution's {@code drivers} folder, which are no bundles. */
public final class Drivers {
    private Drivers() {}

    /** Loads nothing until it is asked for a class. */
    public static URLClassLoader shipped() throws IOException {
        List<URL> jars = new ArrayList<>();
        File folder = new File(System.getProperty("harrow.home", "."), "drivers");
        for (File jar : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            jars.add(jar.toURI().toURL());
        }
        return new URLClassLoader("task drivers", jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
