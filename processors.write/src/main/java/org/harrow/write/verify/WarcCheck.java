package org.harrow.write.verify;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.harrow.write.io.Background;
import org.harrow.write.io.Sha256Stream;
import org.harrow.write.io.Sink;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/** Checks one WARC, gzipped or plain, in one pass. One thread may use it, once. */
final class WarcCheck {
    private static final int MAX_PENDING = 4 * Runtime.getRuntime().availableProcessors();

    private final Findings findings;
    private final String place;
    private final Sink<Stored> captures;
    private final RecordCheck records;
    private final Queue<Background.Pending<MemberBatch.Checked>> pending = new ArrayDeque<>();
    private long offset;

    /** A capture and the bytes that hold it. */
    record Stored(RecordCheck.Summary capture, long offset, long length) {}

    /** The file's checksum, and whether every record could be read. */
    record Checked(Sha256Stream.Sum sum, boolean readable) {}

    WarcCheck(Findings findings, String place, Sink<Stored> captures) {
        this.findings = findings;
        this.place = place;
        this.captures = captures;
        this.records = new RecordCheck(findings, place);
    }

    static String place(String file, long offset) {
        return file + " at offset " + offset;
    }

    /** Reads the stream to its end, and closes it. */
    Checked run(InputStream file) throws IOException {
        findings.countWarc();
        Sha256Stream hashed = new Sha256Stream();
        try (InputStream in = new BufferedInputStream(hashed.watch(file))) {
            boolean readable = readRecords(in);
            in.transferTo(OutputStream.nullOutputStream());
            return new Checked(hashed.finish(), readable);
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

    /** This thread unpacks, and others check what is small enough to be handed over. Findings keep the file's order. */
    private void readMembers(InputStream in) throws IOException {
        try (GzipMembers members = new GzipMembers(in);
                Background others = new Background()) {
            while (true) {
                MemberBatch batch = nextBatch(members);
                if (!batch.isEmpty()) {
                    pending.add(others.start(() -> batch.check(place)));
                    collectUntil(MAX_PENDING);
                    continue;
                }
                collectUntil(0);
                offset = members.position();
                if (!members.next()) {
                    return;
                }
                Optional<RecordCheck.Summary> capture = records.member(new WarcReader(members), offset);
                advance(capture, members.position());
            }
        }
    }

    private static MemberBatch nextBatch(GzipMembers members) throws IOException {
        MemberBatch batch = new MemberBatch();
        while (!batch.isFull()) {
            long start = members.position();
            Optional<byte[]> content = members.nextWhole();
            if (content.isEmpty()) {
                break;
            }
            batch.add(content.get(), start, members.position() - start);
        }
        return batch;
    }

    private void collectUntil(int left) throws IOException {
        while (pending.size() > left) {
            MemberBatch.Checked checked = pending.remove().await();
            findings.add(checked.findings());
            for (Stored stored : checked.captures()) {
                offset = stored.offset();
                captures.accept(stored);
            }
            if (checked.unreadable().isPresent()) {
                MemberBatch.Unreadable member = checked.unreadable().get();
                offset = member.offset();
                throw new IOException(Findings.reason(member.cause()), member.cause());
            }
        }
    }

    /** The reader is not closed, since the stream is used on. */
    private void readPlain(InputStream in) throws IOException {
        WarcReader reader = records.watch(new WarcReader(in));
        for (Optional<WarcRecord> record = reader.next(); record.isPresent(); ) {
            Optional<RecordCheck.Summary> capture = records.check(record.get(), offset);
            record = reader.next();
            advance(capture, reader.position());
        }
    }

    private void advance(Optional<RecordCheck.Summary> capture, long end) throws IOException {
        if (capture.isPresent()) {
            captures.accept(new Stored(capture.get(), offset, end - offset));
        }
        offset = end;
    }
}
