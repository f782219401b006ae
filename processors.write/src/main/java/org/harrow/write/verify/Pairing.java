package org.harrow.write.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.harrow.api.control.Printable;
import org.harrow.write.io.Sha256Stream;
import org.harrow.write.io.SortedLines;

/**
 * Checks that a list names each of the WARCs' captures exactly once. Both sides are set aside as they come, and the sums
 * of their hashes, which no order changes, tell whether they agree. Only if not are they sorted, to name the differences.
 * One thread may use it.
 */
final class Pairing implements Closeable {
    private static final String STORED = "w";
    private static final String LISTED = "l";

    private final Findings findings;
    private final String list;
    private final Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    private final Path aside;
    private final DataOutputStream out;
    private final MessageDigest sha256 = Sha256Stream.newDigest();
    private Balance balance = Balance.EVEN;
    private boolean credited;
    private long entries;

    private String capture = "";
    private String storedPlace = "";
    private String listedPlace = "";
    private long stored;
    private long listed;

    /** The hashes of what is stored, less those of what is listed. */
    record Balance(long high, long low) {
        static final Balance EVEN = new Balance(0, 0);

        Balance plus(Balance other) {
            return new Balance(high + other.high, low + other.low);
        }

        Balance minus(Balance other) {
            return new Balance(high - other.high, low - other.low);
        }
    }

    /** {@code list} names the list in a fault. */
    Pairing(Findings findings, String list) throws IOException {
        aside = Files.createTempFile(temporary, "pairing", ".scratch");
        out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(aside), 1 << 16));
        this.findings = findings;
        this.list = list;
    }

    void stored(String description, String place) throws IOException {
        add(description, STORED, place);
    }

    void listed(String description, String place) throws IOException {
        add(description, LISTED, place);
    }

    Balance balance() {
        return balance;
    }

    /** Takes stored captures by their hashes alone. If the list then differs, the faults that are named mislead. */
    void credit(Balance captures) {
        balance = balance.plus(captures);
        credited = true;
    }

    void compare() throws IOException {
        if (balance.equals(Balance.EVEN)) {
            return;
        }
        out.flush();
        try (SortedLines lines = new SortedLines(temporary);
                DataInputStream in =
                        new DataInputStream(new BufferedInputStream(Files.newInputStream(aside), 1 << 16))) {
            for (long entry = 0; entry < entries; entry++) {
                lines.add(text(in) + '\t' + text(in) + '\t' + text(in));
            }
            long before = findings.faults();
            nameDifferences(lines);
            if (findings.faults() == before && credited) {
                findings.fault(list, "lacks some captures");
            }
        }
    }

    private void nameDifferences(SortedLines lines) throws IOException {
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
        try {
            out.close();
        } finally {
            Files.deleteIfExists(aside);
        }
    }

    private void add(String description, String side, String place) throws IOException {
        ByteBuffer hash = ByteBuffer.wrap(sha256.digest(setAside(description)));
        Balance entry = new Balance(hash.getLong(), hash.getLong());
        balance = side.equals(STORED) ? balance.plus(entry) : balance.minus(entry);
        var _ = setAside(side);
        var _ = setAside(place);
        entries++;
    }

    private byte[] setAside(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
        return bytes;
    }

    private static String text(DataInputStream in) throws IOException {
        return Printable.line(new String(in.readNBytes(in.readInt()), UTF_8));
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
