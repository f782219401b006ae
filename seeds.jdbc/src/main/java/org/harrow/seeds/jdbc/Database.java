package org.harrow.seeds.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Properties;
import java.util.Set;
import org.harrow.api.settings.Settings;

/** A job's database. A class and no record, so that it never prints its password. Immutable. */
final class Database {
    /** SQLSTATE classes: connection, rolled back, out of resources, operator intervention, system error. */
    private static final Set<String> PASSING_STATES = Set.of("08", "40", "53", "57", "58");

    private static final Set<Integer> SQLITE_BUSY_CODES = Set.of(5, 6);

    private final Drivers drivers;
    private final Settings settings;
    private final Dialect dialect;
    private final String url;
    private final String password;

    /** Throws IllegalArgumentException if the password's variable or file is missing. */
    Database(Drivers drivers, Settings settings, Path jobDirectory) {
        this.drivers = drivers;
        this.settings = settings;
        dialect = Dialect.of(settings.get(JdbcSettings.URL));
        url = dialect.locate(settings.get(JdbcSettings.URL), jobDirectory);
        password = settings.get(JdbcSettings.PASSWORD)
                .map(secret -> secret.reveal(jobDirectory))
                .orElse("");
    }

    /** Opens a read-only transaction, which is never committed. PostgreSQL streams rows only inside one. */
    Connection connect() throws SQLException {
        Connection connection = drivers.forUrl(url).connect(url, properties());
        if (connection == null) {
            throw new SQLException("the driver does not understand the URL");
        }
        try {
            connection.setReadOnly(true);
            connection.setAutoCommit(false);
            limitSilence(connection);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Whether trying again later may help, as it cannot with a wrong query. */
    boolean isOutage(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        return e instanceof SQLTransientException
                || e instanceof SQLRecoverableException
                || e instanceof SQLNonTransientConnectionException
                || PASSING_STATES.stream().anyMatch(state::startsWith)
                || (dialect == Dialect.SQLITE && SQLITE_BUSY_CODES.contains(e.getErrorCode()));
    }

    /** SQLSTATE class 28 is a wrong login. PostgreSQL's driver reports a missing password as a rejected connection. */
    static boolean isRefusedLogin(Exception e) {
        return e instanceof SQLException fault
                && String.valueOf(fault.getSQLState()).matches("28...|08004");
    }

    /** The driver's words, on one line and without passwords. */
    String explain(Exception e) {
        String said = e.getMessage() == null ? e.toString() : e.getMessage();
        return Passwords.maskText(said, url, password).strip().replaceAll("\\s+", " ");
    }

    @Override
    public String toString() {
        return Passwords.maskUrl(url);
    }

    private Properties properties() {
        Properties properties = new Properties();
        properties.putAll(dialect.properties(url));
        if (!settings.get(JdbcSettings.USER).isEmpty()) {
            properties.setProperty("user", settings.get(JdbcSettings.USER));
        }
        if (!password.isEmpty()) {
            properties.setProperty("password", password);
        }
        return properties;
    }

    private void limitSilence(Connection connection) throws SQLException {
        try {
            long millis = settings.get(JdbcSettings.TIMEOUT).toMillis();
            connection.setNetworkTimeout(Runnable::run, Math.clamp(millis, 0, Integer.MAX_VALUE));
        } catch (SQLFeatureNotSupportedException | AbstractMethodError _) {
            // JDBC makes this optional; such a driver has its own time-outs in its URL.
        }
    }
}
