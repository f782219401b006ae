package org.harrow.write.verify;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.harrow.write.io.Sink;
import org.harrow.write.io.Tally;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/** Checks one WARC, gzipped or plain, in one pass. One thread may use it, once. */
final class WarcCheck {
    private final Findings findings;
    private final String place;
    private final Sink<Stored> captures;
    private long offset;

    /** A capture and the bytes that hold it. */
    record Stored(RecordCheck.Summary capture, long offset, long length) {}

    /** The file's checksum, and whether every record could be read. */
    record Checked(Tally.Sum sum, boolean readable) {}

    WarcCheck(Findings findings, String place, Sink<Stored> captures) {
        this.findings = findings;
        this.place = place;
        this.captures = captures;
    }

    static String place(String file, long offset) {
        return file + " at offset " + offset;
    }

    /** Reads the stream to its end, and closes it. */
    Checked run(InputStream file) throws IOException {
        findings.countWarc();
        Tally tally = new Tally();
        try (InputStream in = new BufferedInputStream(tally.watch(file))) {
            boolean readable = readRecords(in);
            in.transferTo(OutputStream.nullOutputStream());
            return new Checked(tally.finish(), readable);
        }
    }

    private boolean readRecords(InputStream in) {
        try {
            in.mark(1);
            int first = in.read();
            in.reset();
            if (first < 0) {
                throw new EOFException("the file is empty");
            } else if (first == 0x1f) {
                readMembers(in);
            } else {
                readPlain(in);
            }
            return true;
        } catch (IOException | RuntimeException e) {
            // jwarc reports some malformed fields with unchecked exceptions.
            findings.fault(place(place, offset), Findings.reason(e) + "; the rest of the file was not checked");
            return false;
        }
    }

    private void readMembers(InputStream in) throws IOException {
        try (GzipMembers members = new GzipMembers(in)) {
            while (members.next()) {
                WarcReader reader = reader(members);
                Optional<RecordCheck.Summary> first = Optional.empty();
                int count = 0;
                for (Optional<WarcRecord> record = reader.next(); record.isPresent(); record = reader.next()) {
                    Optional<RecordCheck.Summary> capture = check(record.get());
                    first = count == 0 ? capture : first;
                    count++;
                }
                if (count > 1) {
                    findings.fault(
                            place(place, offset),
                            count + " records share a gzip member, so replay tools cannot seek to them");
                }
                advance(first, members.position());
            }
        }
    }

    private void readPlain(InputStream in) throws IOException {
        WarcReader reader = reader(in);
        for (Optional<WarcRecord> record = reader.next(); record.isPresent(); ) {
            Optional<RecordCheck.Summary> capture = check(record.get());
            record = reader.next();
            advance(capture, reader.position());
        }
    }

    private Optional<RecordCheck.Summary> check(WarcRecord record) throws IOException {
        return new RecordCheck(findings, place(place, offset), record).run();
    }

    private void advance(Optional<RecordCheck.Summary> capture, long end) throws IOException {
        if (capture.isPresent()) {
            captures.accept(new Stored(capture.get(), offset, end - offset));
        }
        offset = end;
    }

    /** The reader is not closed, since the stream is used on. */
    private WarcReader reader(InputStream in) throws IOException {
        WarcReader reader = new WarcReader(in);
        reader.calculateBlockDigest();
        reader.onWarning(warning -> findings.fault(place(place, offset), warning));
        return reader;
    }
}
