package org.harrow.seeds.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.harrow.api.settings.Settings;

/** The operator's SELECT, and the column that orders its rows, if there is one. */
record Query(String select, Optional<String> cursor) {
    private static final int ROWS_PER_FETCH = 5_000;

    /** Takes the rows of one run. */
    interface Reader {
        void read(Rows rows) throws SQLException;
    }

    static Query of(Settings settings) {
        // A closing semicolon would start a second statement, or break the SELECT that orders by the cursor.
        return new Query(
                settings.get(JdbcSettings.QUERY).replaceFirst(";\\s*(--[^\n']*)?$", ""),
                settings.get(JdbcSettings.CURSOR));
    }

    /**
     * Runs the query and undoes whatever it may have changed.
     *
     * @param from the position to go on from; its own rows are read again, as more may share its value by now
     * @param maxRows 0 for all
     */
    void run(Connection connection, Optional<Position> from, int maxRows, Reader reader) throws SQLException {
        try (AutoRollback _ = connection::rollback;
                PreparedStatement statement = connection.prepareStatement(sql(from.isPresent()))) {
            if (from.isPresent()) {
                from.get().bind(statement);
            }
            statement.setMaxRows(maxRows);
            statement.setFetchSize(maxRows == 0 ? ROWS_PER_FETCH : maxRows);
            try (ResultSet results = statement.executeQuery()) {
                reader.read(new Rows(results, cursor, connection.getMetaData().storesUpperCaseIdentifiers()));
            }
        }
    }

    private String sql(boolean resumed) {
        // The line break ends a comment that may close the operator's text.
        return cursor.map(column -> "SELECT * FROM (" + select + "\n) seeds"
                        + (resumed ? " WHERE " + column + " >= ? OR " + column + " IS NULL" : "")
                        + " ORDER BY " + column)
                .orElse(select);
    }

    private interface AutoRollback extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }
}
