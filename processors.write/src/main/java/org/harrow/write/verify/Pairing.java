package org.harrow.write.verify;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.harrow.api.control.Printable;
import org.harrow.write.io.SortedLines;

/** Checks that a list names each of the WARCs' captures exactly once, by sorting both. One thread may use it. */
final class Pairing implements Closeable {
    private static final String STORED = "w";
    private static final String LISTED = "l";

    private final Findings findings;
    private final String list;
    private final SortedLines lines = new SortedLines(Path.of(System.getProperty("java.io.tmpdir")));

    private String capture = "";
    private String storedPlace = "";
    private String listedPlace = "";
    private long stored;
    private long listed;

    /** {@code list} names the list in a fault. */
    Pairing(Findings findings, String list) {
        this.findings = findings;
        this.list = list;
    }

    void stored(String description, String place) throws IOException {
        add(description, STORED, place);
    }

    void listed(String description, String place) throws IOException {
        add(description, LISTED, place);
    }

    void compare() throws IOException {
        lines.drain(line -> {
            String[] parts = line.split("\t", 3);
            if (!parts[0].equals(capture)) {
                judge();
                capture = parts[0];
            }
            if (parts[1].equals(STORED)) {
                stored++;
                storedPlace = parts[2];
            } else {
                listed++;
                listedPlace = parts[2];
            }
        });
        judge();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private void add(String description, String side, String place) throws IOException {
        lines.add(Printable.line(description) + '\t' + side + '\t' + Printable.line(place));
    }

    private void judge() {
        if (stored > listed) {
            findings.fault(
                    storedPlace,
                    (listed == 0 ? "not in " : "stored more often than it is in ") + list + ": " + capture);
        } else if (listed > stored) {
            findings.fault(
                    listedPlace,
                    (stored == 0 ? "no WARC has this record: " : "listed more often than it is stored: ") + capture);
        }
        stored = 0;
        listed = 0;
    }
}
