package org.harrow.write.verify;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.io.Lines;
import org.netpreserve.jwarc.WarcDigest;

/** Checks that a CDXJ index is sorted, and leads to each capture once. One thread may use it. */
final class IndexCheck implements Closeable {
    private final Findings findings;
    private final Pairing pairing;
    private String previous = "";

    IndexCheck(Findings findings) throws IOException {
        this.findings = findings;
        pairing = new Pairing(findings, "the index");
    }

    void stored(String filename, WarcCheck.Stored stored, String place) throws IOException {
        RecordCheck.Summary capture = stored.capture();
        IndexEntry.Location location = new IndexEntry.Location(filename, stored.offset(), stored.length());
        pairing.stored(describe(capture.url(), capture.timestamp(), capture.digest(), location), place);
    }

    void read(InputStream index, String name) throws IOException {
        previous = "";
        Lines.read(index, name, (line, number) -> {
            String place = name + ":" + number;
            findings.attempt(place, () -> {
                IndexEntry entry = IndexEntry.parse(line);
                String order = entry.key() + " " + entry.timestamp();
                if (order.compareTo(previous) < 0) {
                    findings.fault(place, "the line is out of order");
                }
                previous = order;
                String digest = entry.digest().isEmpty() ? "" : new WarcDigest(entry.digest()).prefixedBase32();
                pairing.listed(describe(entry.url(), entry.timestamp(), digest, entry.location()), place);
            });
        });
    }

    Pairing pairing() {
        return pairing;
    }

    void compare() throws IOException {
        pairing.compare();
    }

    @Override
    public void close() throws IOException {
        pairing.close();
    }

    private static String describe(String url, String timestamp, String digest, IndexEntry.Location location) {
        return url + " " + timestamp + " " + digest + ", " + location.length() + " bytes in "
                + WarcCheck.place(location.filename(), location.offset());
    }
}
