package org.harrow.tasks.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.time.Duration;

/** Opens a few pooled connections, which mend themselves after an outage. */
public final class Database {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration LONGEST_STATEMENT = Duration.ofSeconds(20);

    private Database() {}

    /** Connects at once, and makes or checks the tables. */
    public static HikariDataSource open(Address address, ClassLoader drivers) throws SQLException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        // HikariCP looks for the driver there.
        thread.setContextClassLoader(drivers);
        HikariDataSource pool;
        try {
            pool = new HikariDataSource(config(address));
        } finally {
            thread.setContextClassLoader(before);
        }
        try {
            Schema.ensure(pool, address);
            return pool;
        } catch (SQLException | RuntimeException e) {
            pool.close();
            throw e;
        }
    }

    private static HikariConfig config(Address address) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("harrow-tasks");
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(4);
        config.setConnectionTimeout(PATIENCE.toMillis());
        config.setValidationTimeout(PATIENCE.toMillis() / 2);
        if (address.isEmbedded()) {
            config.setDriverClassName("org.h2.Driver");
            // H2 would hold commits back for half a second, and a crash would then repeat an occurrence.
            config.setJdbcUrl(address.url() + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0");
        } else {
            config.setDriverClassName("org.postgresql.Driver");
            config.setJdbcUrl(address.url());
            config.setUsername(address.user().isEmpty() ? null : address.user());
            config.setPassword(address.password());
            config.addDataSourceProperty("ApplicationName", "Harrow tasks");
            config.addDataSourceProperty("connectTimeout", String.valueOf(PATIENCE.toSeconds()));
            config.addDataSourceProperty("socketTimeout", String.valueOf(LONGEST_STATEMENT.toSeconds()));
        }
        return config;
    }
}
