package org.harrow.seeds.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqliteTest extends DatabaseContract {
    @Override
    void configure() {
        job.set("seeds.jdbc.url", "jdbc:sqlite:sites.db");
    }

    @Override
    void execute(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("sites.db"));
                var statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    @Test
    void polls() throws Exception {
        assertThatPollsFindNewRows();
    }

    @Test
    void aMistypedFileIsNotCreated() {
        job.set("seeds.jdbc.url", "jdbc:sqlite:sights.db");
        assertThat(check())
                .singleElement()
                .asString()
                .startsWith("seeds.jdbc.url: cannot connect")
                .contains("sights.db");
        assertThat(folder.resolve("sights.db")).doesNotExist();
    }
}
