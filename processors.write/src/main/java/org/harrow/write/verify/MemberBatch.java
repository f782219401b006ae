package org.harrow.write.verify;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.netpreserve.jwarc.WarcReader;

/** Neighbouring gzip members, unpacked, which one thread fills and then another checks. */
final class MemberBatch {
    private static final int FULL_BYTES = 256 << 10;

    /** So that an empty member counts too. */
    private static final int MEMBER_OVERHEAD = 64;

    /** For a reader whose buffer holds all that there is. */
    private static final ReadableByteChannel NO_MORE = new ReadableByteChannel() {
        @Override
        public int read(ByteBuffer bytes) {
            return -1;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    };

    private record Member(ByteBuffer content, long offset, long length) {}

    /** A member that holds no record that can be read. Those after it were not checked. */
    record Unreadable(long offset, Exception cause) {}

    record Checked(Findings findings, List<WarcCheck.Stored> captures, Optional<Unreadable> unreadable) {}

    private final List<Member> members = new ArrayList<>();
    private long bytes;

    void add(byte[] content, long offset, long length) {
        members.add(new Member(ByteBuffer.wrap(content), offset, length));
        bytes += content.length + MEMBER_OVERHEAD;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    boolean isFull() {
        return bytes >= FULL_BYTES;
    }

    Checked check(String file) {
        Findings findings = new Findings();
        RecordCheck records = new RecordCheck(findings, file);
        List<WarcCheck.Stored> captures = new ArrayList<>();
        for (Member member : members) {
            try {
                records.member(new WarcReader(NO_MORE, member.content), member.offset)
                        .ifPresent(
                                capture -> captures.add(new WarcCheck.Stored(capture, member.offset, member.length)));
            } catch (IOException | RuntimeException e) {
                return new Checked(findings, captures, Optional.of(new Unreadable(member.offset, e)));
            }
        }
        return new Checked(findings, captures, Optional.empty());
    }
}
