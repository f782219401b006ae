package org.harrow.fetch.dns;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.harrow.fetch.Answers;

/** What became of a host's lookup. */
sealed interface HostAnswer {
    /** At least one address. */
    record Found(List<InetAddress> addresses) implements HostAnswer {}

    record Failed(String reason) implements HostAnswer {}

    /** A count and that many addresses; a count of zero is followed by the reason. */
    final class Codec implements Answers.Codec<HostAnswer> {
        @Override
        public void write(HostAnswer answer, DataOutput out) throws IOException {
            switch (answer) {
                case Found(List<InetAddress> addresses) -> {
                    out.writeShort(addresses.size());
                    for (InetAddress address : addresses) {
                        out.writeByte(address.getAddress().length);
                        out.write(address.getAddress());
                    }
                }
                case Failed(String reason) -> {
                    out.writeShort(0);
                    out.writeUTF(reason);
                }
            }
        }

        @Override
        public HostAnswer read(DataInput in) throws IOException {
            List<InetAddress> addresses = new ArrayList<>();
            for (int left = in.readUnsignedShort(); left > 0; left--) {
                byte[] address = new byte[in.readUnsignedByte()];
                in.readFully(address);
                addresses.add(InetAddress.getByAddress(address));
            }
            return addresses.isEmpty() ? new Failed(in.readUTF()) : new Found(List.copyOf(addresses));
        }
    }
}
