package org.harrow.shell.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** The messages between a shell and its container: a kind and a list of strings. One thread receives; any may send. */
final class Wire implements Closeable {
    static final String VERSION = "1";

    /** The client's first message: the version, its working directory, and its job's folder or "". */
    static final char HELLO = 'H';
    /** A command's words. Lines come back, and then a status. */
    static final char RUN = 'R';
    /** A shell line; answered in the same way. */
    static final char EVALUATE = 'V';
    /** The words before the cursor; answered in kind, with what may follow. */
    static final char COMPLETE = 'C';

    static final char OUT = 'O';
    static final char ERR = 'E';
    static final char STATUS = 'S';

    record Message(char kind, List<String> words) {}

    private final SocketChannel channel;
    private final DataInputStream in;
    private final DataOutputStream out;

    Wire(SocketChannel channel) {
        this.channel = channel;
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    }

    synchronized void send(char kind, List<String> words) throws IOException {
        out.writeByte(kind);
        out.writeInt(words.size());
        for (String word : words) {
            byte[] bytes = word.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
        out.flush();
    }

    Message receive() throws IOException {
        char kind = (char) in.readUnsignedByte();
        List<String> words = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            words.add(new String(in.readNBytes(in.readInt()), UTF_8));
        }
        return new Message(kind, words);
    }

    /** A stream that sends each line as a message. Closing it only sends an unfinished line. */
    PrintStream lines(char kind) {
        OutputStream lines = new OutputStream() {
            private final ByteArrayOutputStream line = new ByteArrayOutputStream();

            @Override
            public void write(int next) throws IOException {
                if (next == '\n') {
                    String text = line.toString(UTF_8);
                    line.reset();
                    send(kind, List.of(text.replace("\t", "    ")));
                } else {
                    line.write(next);
                }
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int i = 0; i < length; i++) {
                    write(bytes[offset + i]);
                }
            }
        };
        return new PrintStream(lines, false, UTF_8);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
