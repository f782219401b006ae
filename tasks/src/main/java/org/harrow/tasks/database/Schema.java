package org.harrow.tasks.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** The tables. Their version also covers the JSON in {@code task_data}. */
public final class Schema {
    public static final String TABLE = "harrow_tasks";

    private static final int VERSION = 1;

    /** The columns are those that db-scheduler reads and writes. */
    private static final String CREATE = "create table if not exists " + TABLE + """
             (task_name varchar(100) not null,
              task_instance varchar(1000) not null,
              task_data bytea,
              execution_time timestamp with time zone not null,
              picked boolean not null,
              picked_by varchar(50),
              last_success timestamp with time zone,
              last_failure timestamp with time zone,
              consecutive_failures int,
              last_heartbeat timestamp with time zone,
              version bigint not null,
              primary key (task_name, task_instance))""";

    private Schema() {}

    /** Creates the tables if they are missing, and refuses those of another version. */
    public static void ensure(DataSource database, Address address) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            if (!address.isEmbedded()) {
                // Containers that start together would collide, in spite of 'if not exists'.
                sql.execute("select pg_advisory_xact_lock(hashtext('" + TABLE + "'))");
            }
            sql.execute("create table if not exists " + TABLE + "_schema (version int not null)");
            int found = version(sql);
            if (found != 0 && found != VERSION) {
                throw new SQLException("its tables have version " + found + ", and this Harrow needs version " + VERSION
                        + "; give all containers that share it the same release");
            }
            sql.execute(CREATE);
            if (found == 0) {
                sql.execute("insert into " + TABLE + "_schema values (" + VERSION + ")");
            }
            connection.commit();
        }
    }

    private static int version(Statement sql) throws SQLException {
        try (ResultSet row = sql.executeQuery("select max(version) from " + TABLE + "_schema")) {
            row.next();
            return row.getInt(1);
        }
    }
}
