package org.harrow.api.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.harrow.api.url.WebUrl;

/** How a visit's links wait on disk. The bytes never outlive the visit, so they have no version. */
@SuppressWarnings("EnumOrdinal") // Read by the process that wrote them.
final class LinkPacking {
    static final SpillingList.Packing<Outlink> FOUND = new Found();
    static final SpillingList.Packing<Visit.DroppedLink> DROPPED = new Dropped();

    private static final int HEAP_PER_LINK = 150;
    private static final Hop[] HOPS = Hop.values();

    private LinkPacking() {}

    private static final class Found implements SpillingList.Packing<Outlink> {
        @Override
        public int weight(Outlink link) {
            return HEAP_PER_LINK + link.url().toString().length();
        }

        @Override
        public void write(Outlink link, DataOutput out) throws IOException {
            writeText(link.url().href(), out);
            out.writeByte(link.hop().ordinal());
            writeText(link.context(), out);
            out.writeBoolean(link.pathRelative());
            out.writeInt(link.attributes().entries().size());
            for (Attributes.Entry entry : link.attributes().entries()) {
                writeText(entry.name(), out);
                out.writeByte(entry.inheritance().ordinal());
                writeText(entry.text(), out);
            }
        }

        @Override
        public Outlink read(DataInput in) throws IOException {
            return new Outlink(
                    WebUrl.parse(readText(in)), HOPS[in.readByte()], readText(in), in.readBoolean(), attributes(in));
        }

        private static Attributes attributes(DataInput in) throws IOException {
            List<Attributes.Entry> entries = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                entries.add(new Attributes.Entry(
                        readText(in), Attribute.Inheritance.values()[in.readByte()], readText(in)));
            }
            return entries.isEmpty() ? Attributes.NONE : new Attributes(entries);
        }
    }

    private static final class Dropped implements SpillingList.Packing<Visit.DroppedLink> {
        @Override
        public int weight(Visit.DroppedLink dropped) {
            return FOUND.weight(dropped.link()) + dropped.reason().length();
        }

        @Override
        public void write(Visit.DroppedLink dropped, DataOutput out) throws IOException {
            FOUND.write(dropped.link(), out);
            out.writeInt(dropped.status());
            writeText(dropped.reason(), out);
        }

        @Override
        public Visit.DroppedLink read(DataInput in) throws IOException {
            return new Visit.DroppedLink(FOUND.read(in), in.readInt(), readText(in));
        }
    }

    /** Unlike writeUTF, it takes text of any length. */
    private static void writeText(String text, DataOutput out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
