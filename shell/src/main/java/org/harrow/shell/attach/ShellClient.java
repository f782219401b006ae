package org.harrow.shell.attach;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.harrow.shell.command.Output;

/** One session in another process. One thread at a time asks; any may close it, which abandons the answer. */
public final class ShellClient implements Closeable {
    private final Wire wire;

    ShellClient(Wire wire) {
        this.wire = wire;
    }

    /** Runs one of Harrow's commands, and returns its status. */
    public int run(List<String> words, Output output) throws IOException {
        return ask(Wire.RUN, words, output);
    }

    /** Runs a shell line, and returns its status. */
    public int evaluate(String line, Output output) throws IOException {
        return ask(Wire.EVALUATE, List.of(line), output);
    }

    List<String> complete(List<String> wordsBefore) throws IOException {
        wire.send(Wire.COMPLETE, wordsBefore);
        return wire.receive().words();
    }

    private int ask(char kind, List<String> words, Output output) throws IOException {
        try {
            wire.send(kind, words);
            while (true) {
                Wire.Message answer = wire.receive();
                switch (answer.kind()) {
                    case Wire.OUT -> output.line(answer.words().getFirst());
                    case Wire.ERR -> output.warn(answer.words().getFirst());
                    default -> {
                        return Integer.parseInt(answer.words().getFirst());
                    }
                }
            }
        } catch (IOException e) {
            throw new IOException("the process that this shell was attached to has ended", e);
        }
    }

    @Override
    public void close() throws IOException {
        wire.close();
    }
}
