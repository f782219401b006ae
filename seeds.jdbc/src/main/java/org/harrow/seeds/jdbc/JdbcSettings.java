package org.harrow.seeds.jdbc;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** What an operator can set. Whatever chooses the server, or what is sent to it, is privileged. */
final class JdbcSettings {
    static final Setting<String> URL = Setting.of(
                    "seeds.jdbc.url",
                    SettingType.scalar("JDBC URL", String::strip).maskedBy(url -> Passwords.maskUrl(url.toString())),
                    "",
                    "The database to take seeds from, such as jdbc:sqlite:sites.db, jdbc:h2:./sites or"
                            + " jdbc:postgresql://host/database. A file's path starts at the job's folder.")
            .privileged();

    static final Setting<String> QUERY = Setting.of(
                    "seeds.jdbc.query",
                    SettingType.scalar("SQL", String::strip),
                    "",
                    "A SELECT that gives one seed in each row. The URL is the column url, or else the first; other"
                            + " columns are the seed's options and attributes.")
            .privileged();

    static final Setting<String> USER = Setting.of("seeds.jdbc.user", SettingType.TEXT, "", "The database user.")
            .privileged();

    static final Setting<Optional<Secret>> PASSWORD = Setting.of(
                    "seeds.jdbc.password",
                    SettingType.SECRET.optional(),
                    "",
                    "The database user's password: env:NAME, file:PATH or the value itself.")
            .privileged();

    static final Setting<Duration> POLL = Setting.of(
            "seeds.jdbc.poll",
            SettingType.DURATION,
            "0",
            "How long to wait before running the query again for new rows, while the job runs; 0 runs it once.");

    static final Setting<Optional<String>> CURSOR = Setting.of(
            "seeds.jdbc.cursor",
            SettingType.scalar("column name", JdbcSettings::columnName).optional(),
            "",
            "A column of the query that grows with each new row, such as an id or a time. With it, polls, retries and"
                    + " restarts go on from the last row read instead of reading all rows again.");

    static final Setting<Duration> TIMEOUT = Setting.of(
            "seeds.jdbc.timeout",
            SettingType.DURATION,
            "10m",
            "How long a database server may stay silent before that counts as an outage; 0 waits for ever.");

    static final List<Setting<?>> ALL = List.of(URL, QUERY, USER, PASSWORD, POLL, CURSOR, TIMEOUT);

    private JdbcSettings() {}

    /** The name becomes part of a statement. */
    private static String columnName(String name) {
        if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            throw new IllegalArgumentException("'" + name + "' is not a plain column name; give it one with AS");
        }
        return name;
    }
}
