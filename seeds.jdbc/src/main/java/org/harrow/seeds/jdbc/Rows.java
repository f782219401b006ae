package org.harrow.seeds.jdbc;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;

/** A result set, read as seeds. For one thread. */
final class Rows {
    static final String SOURCE = "seeds.jdbc";

    private final ResultSet results;
    private final List<String> names = new ArrayList<>();
    private final int urlColumn;
    private final int cursorColumn;
    private long number;

    /** A database that {@code shouts} turns {@code site_id} into {@code SITE_ID}; the attribute gets its name back. */
    Rows(ResultSet results, Optional<String> cursor, boolean shouts) throws SQLException {
        this.results = results;
        ResultSetMetaData columns = results.getMetaData();
        int url = 1;
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            String label = columns.getColumnLabel(column);
            boolean shouted = shouts && label.equals(label.toUpperCase(Locale.ROOT));
            names.add(shouted ? label.toLowerCase(Locale.ROOT) : label);
            if (label.equalsIgnoreCase("url")) {
                url = column;
            }
        }
        urlColumn = url;
        cursorColumn = cursor.isPresent() ? results.findColumn(cursor.get()) : 0;
    }

    boolean next() throws SQLException {
        number++;
        return results.next();
    }

    /** The row's seed, or an IllegalArgumentException with words for the operator. */
    Seed seed() throws SQLException {
        String url = results.getString(urlColumn);
        if (url == null) {
            throw new IllegalArgumentException("the column " + urlColumnName() + " is NULL");
        }
        Seed seed = Seed.of(WebUrl.parseListed(url), SOURCE);
        for (int column = 1; column <= names.size(); column++) {
            String cell = column == urlColumn ? null : results.getString(column);
            try {
                seed = cell == null ? seed : seed.withColumn(names.get(column - 1), cell);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        seed.url() + ": " + names.get(column - 1) + ": " + e.getMessage(), e);
            }
        }
        return seed;
    }

    /** Reads the remaining rows, and refuses a column that was taken for the URLs only because it is first, and has none. */
    void checkUrlColumn() throws SQLException {
        boolean other = false;
        while (!urlColumnName().equalsIgnoreCase("url") && next()) {
            String cell = results.getString(urlColumn);
            try {
                if (cell != null && WebUrl.parseListed(cell).isHttp()) {
                    return;
                }
            } catch (InvalidUrlException _) {
                other = true;
            }
        }
        if (other) {
            throw new SQLDataException("the column " + urlColumnName()
                    + " holds no URLs; put the URL first, or name its column url with AS");
        }
    }

    private String urlColumnName() {
        return names.get(urlColumn - 1);
    }

    Optional<Position> position() throws SQLException {
        Object value = cursorColumn == 0 ? null : results.getObject(cursorColumn);
        return value == null ? Optional.empty() : Optional.of(Position.of(value));
    }

    /** Where the operator can find the row. */
    String place() throws SQLException {
        return cursorColumn == 0
                ? SOURCE + ":" + number
                : SOURCE + ":" + names.get(cursorColumn - 1) + "=" + results.getString(cursorColumn);
    }
}
