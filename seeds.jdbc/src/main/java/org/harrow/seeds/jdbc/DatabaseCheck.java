package org.harrow.seeds.jdbc;

import static org.harrow.seeds.jdbc.JdbcSettings.CURSOR;
import static org.harrow.seeds.jdbc.JdbcSettings.PASSWORD;
import static org.harrow.seeds.jdbc.JdbcSettings.QUERY;
import static org.harrow.seeds.jdbc.JdbcSettings.URL;
import static org.harrow.seeds.jdbc.JdbcSettings.USER;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.harrow.api.settings.Settings;

/** Tries a job's database and query out, and names the setting that is to blame. */
record DatabaseCheck(Drivers drivers, Settings settings, Path jobDirectory) {
    /** Enough that a few bad rows do not pass for a wrong column. */
    private static final int ROWS_CHECKED = 20;

    private static final Pattern POSTGRESQL = Pattern.compile("(?i)(jdbc:)?postgres(ql)?:.*");

    /** The driver would look a user and password before the host up in DNS, as a part of its name. */
    private static final Pattern SOUND_POSTGRESQL =
            Pattern.compile("jdbc:postgresql:(?://[^/@?]*/|//(?=\\?)|(?!//))[^@?]*(\\?.*)?");

    /** The first problem, after its setting's key. */
    Optional<String> problem() {
        String url = settings.get(URL);
        if (url.isEmpty()) {
            return Optional.of(URL + ": the query needs a database")
                    .filter(_ -> !settings.get(QUERY).isEmpty());
        } else if (POSTGRESQL.matcher(url).matches()
                && !SOUND_POSTGRESQL.matcher(url).matches()) {
            return Optional.of(URL + ": write it as jdbc:postgresql://HOST:PORT/DATABASE, and give the login in " + USER
                    + " and " + PASSWORD);
        } else if (!url.startsWith("jdbc:")) {
            return Optional.of(URL + ": a JDBC URL starts with jdbc:, as in jdbc:sqlite:sites.db");
        } else if (settings.get(QUERY).isEmpty()) {
            return Optional.of(QUERY + ": the database needs a query, such as: select url from sites");
        }
        try {
            return tryOut(new Database(drivers, settings, jobDirectory), Query.of(settings));
        } catch (IllegalArgumentException e) {
            return Optional.of(PASSWORD + ": " + e.getMessage());
        }
    }

    private Optional<String> tryOut(Database database, Query query) {
        String stage = URL + ": cannot connect to " + database + ": ";
        try (Connection connection = database.connect()) {
            stage = QUERY + ": ";
            new Query(query.select(), Optional.empty())
                    .run(connection, Optional.empty(), ROWS_CHECKED, Rows::checkUrlColumn);
            if (query.cursor().isPresent()) {
                stage = CURSOR + ": it must be a column that the query selects: ";
                query.run(connection, Optional.empty(), 1, rows -> {
                    if (rows.next()) {
                        var _ = rows.position();
                    }
                });
            }
            return Optional.empty();
        } catch (SQLException | RuntimeException e) {
            return Optional.of(
                    Database.isRefusedLogin(e)
                            ? loginFault(database + " refused the login: " + database.explain(e))
                            : stage + database.explain(e));
        }
    }

    private String loginFault(String refusal) {
        return settings.get(USER).isEmpty()
                ? USER + ": it is not set, and " + refusal
                : PASSWORD + ": " + refusal + " (give it as env:NAME, file:PATH or the value itself)";
    }
}
