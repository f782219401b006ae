package org.harrow.write.index;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Role;
import org.harrow.write.io.Json;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Sink;

/** One line of crawl.jsonl or not-followed.jsonl. Immutable. */
public record LogEntry(String line, Json.Fields fields) {
    public static LogEntry parse(String line) {
        return new LogEntry(line, Json.read(line));
    }

    /** Reads a log, if it exists. */
    public static void read(Path log, Sink<LogEntry> sink) throws IOException {
        if (Files.exists(log)) {
            Lines.read(log, (line, _) -> sink.accept(parse(line)));
        }
    }

    public String url() {
        return fields.text("url");
    }

    public String seed() {
        return fields.text("seed");
    }

    public int status() {
        return (int) fields.number("status");
    }

    public boolean has(Role role) {
        return fields.text("role").equalsIgnoreCase(role.name());
    }

    public boolean isStored() {
        return !warcFilename().isEmpty();
    }

    public String warcFilename() {
        return fields.text(Notes.WARC_FILENAME);
    }

    public long warcOffset() {
        return fields.number(Notes.WARC_OFFSET);
    }

    public boolean isRevisit() {
        return isStored() && !fields.text(Notes.DUPLICATE).isEmpty();
    }
}
