package org.harrow.seeds.jdbc;

import java.sql.Driver;
import java.sql.SQLException;

/** Finds JDBC drivers. DriverManager cannot, since it shows a bundle only the drivers on its own class path. */
interface Drivers {
    /** The driver for the URL, or an exception that says how to get one. */
    Driver forUrl(String url) throws SQLException;

    static Driver instantiate(Class<?> type) throws ReflectiveOperationException {
        return type.asSubclass(Driver.class).getConstructor().newInstance();
    }
}
