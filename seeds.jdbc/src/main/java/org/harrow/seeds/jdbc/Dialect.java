package org.harrow.seeds.jdbc;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each built-in database needs in order to be found, read in a stream, and left as it was. */
enum Dialect {
    SQLITE("jdbc:sqlite:", "org.sqlite.JDBC"),
    H2("jdbc:h2:", "org.h2.Driver"),
    POSTGRESQL("jdbc:postgresql:", "org.postgresql.Driver"),
    OTHER("", "");

    private static final Pattern SQLITE_FILE = Pattern.compile("jdbc:sqlite:(?:file:)?+(?!:)([^?]+)");
    private static final Pattern H2_FILE = Pattern.compile("jdbc:h2:(?:file:)?+(?!~|\\w{2,}:)([^;]+)");

    private final String prefix;
    private final String driverClass;

    Dialect(String prefix, String driverClass) {
        this.prefix = prefix;
        this.driverClass = driverClass;
    }

    static Dialect of(String url) {
        return Arrays.stream(values())
                .filter(dialect -> url.startsWith(dialect.prefix))
                .findFirst()
                .orElseThrow();
    }

    String driverClass() {
        return driverClass;
    }

    /** The URL with a database file's path starting at the job's folder, as every path in a job does. */
    String locate(String url, Path jobDirectory) {
        Matcher file = (this == H2 ? H2_FILE : SQLITE_FILE).matcher(url);
        if (!file.lookingAt() || file.group(1).startsWith("/")) {
            return url;
        }
        // H2 adds the ending itself, but people name the file that they see.
        String name = this == H2 ? file.group(1).replaceFirst("\\.mv\\.db$", "") : file.group(1);
        return url.substring(0, file.start(1))
                + jobDirectory.toAbsolutePath().resolve(name).normalize()
                + url.substring(file.end(1));
    }

    /** Connection properties. A mistyped path must not create an empty database. */
    Map<String, String> properties(String url) {
        return switch (this) {
            case SQLITE -> Map.of("open_mode", "1", "busy_timeout", "10000");
            case H2 ->
                H2_FILE.matcher(url).lookingAt()
                                && !url.toUpperCase(Locale.ROOT).matches(".*;(AUTO_SERVER|ACCESS_MODE).*")
                        ? Map.of(
                                "IFEXISTS",
                                "TRUE",
                                "LAZY_QUERY_EXECUTION",
                                "TRUE",
                                "ACCESS_MODE_DATA",
                                "r",
                                "TRACE_LEVEL_FILE",
                                "0")
                        : Map.of("IFEXISTS", "TRUE", "LAZY_QUERY_EXECUTION", "TRUE");
            case POSTGRESQL -> Map.of("ApplicationName", "Harrow", "loginTimeout", "30", "tcpKeepAlive", "true");
            case OTHER -> Map.of();
        };
    }
}
