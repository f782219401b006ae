package org.harrow.seeds.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class H2Test extends DatabaseContract {
    @Override
    void configure() {
        job.set("seeds.jdbc.url", "jdbc:h2:./sites");
    }

    @Override
    void execute(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:h2:" + folder.resolve("sites"));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aMistypedFileIsNotCreated() {
        job.set("seeds.jdbc.url", "jdbc:h2:sights");
        assertThat(check()).singleElement().asString().startsWith("seeds.jdbc.url: cannot connect");
        assertThat(folder).isDirectoryNotContaining("glob:**/sights*");
    }
}
