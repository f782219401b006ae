package org.harrow.seeds.jdbc;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;

/**
 * A value of the cursor column, in a form that can be stored and later compared with that column again.
 *
 * @param written a letter for the value's type, and then the value
 */
record Position(String written) {
    static Position of(Object value) throws SQLException {
        return new Position(
                switch (value) {
                    case Long _, Integer _, Short _ -> "L" + value;
                    case Double _, Float _ -> "F" + ((Number) value).doubleValue();
                    case Number number -> "N" + number;
                    case Timestamp time -> "T" + time.toInstant();
                    case OffsetDateTime time -> "T" + time.toInstant();
                    case Date date -> "D" + date;
                    case String text -> "S" + text;
                    default -> throw new SQLDataException("the cursor column must hold numbers, times or text");
                });
    }

    void bind(PreparedStatement statement) throws SQLException {
        String value = written.substring(1);
        switch (written.charAt(0)) {
            case 'L' -> statement.setLong(1, Long.parseLong(value));
            case 'F' -> statement.setDouble(1, Double.parseDouble(value));
            case 'N' -> statement.setBigDecimal(1, new BigDecimal(value));
            case 'T' -> statement.setTimestamp(1, Timestamp.from(Instant.parse(value)));
            case 'D' -> statement.setDate(1, Date.valueOf(value));
            default -> statement.setString(1, value);
        }
    }
}
