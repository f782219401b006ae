package org.harrow.seeds.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What separates a table's cells. */
enum Delimiter {
    COMMA(",", ','),
    SEMICOLON(";", ';'),
    TAB("\t", '\t'),
    BAR("\\|", '|');

    private final String pattern;
    private final char character;

    Delimiter(String pattern, char character) {
        this.pattern = pattern;
        this.character = character;
    }

    /** The cells of one record, unquoted; empty if a quote is not closed where it should be. */
    Optional<List<String>> split(String record) {
        if (record.indexOf('"') < 0) {
            return Optional.of(Arrays.asList(record.split(pattern, -1)));
        }
        try {
            return Optional.of(CsvReader.builder()
                    .fieldSeparator(character)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .ofSingleCsvRecord(record)
                    .getFields());
        } catch (CsvParseException e) {
            return Optional.empty();
        }
    }
}
