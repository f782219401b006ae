package org.harrow.write.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.PriorityQueue;

/** Sorts any number of lines in bounded memory, by merging runs on disk. One thread at a time may use it. */
public final class SortedLines implements Closeable {
    private static final long DEFAULT_MEMORY = 16 << 20;
    private static final int STRING_OVERHEAD = 48;
    private static final int MAX_OPEN_RUNS = 64;

    private final Path scratch;
    private final long memory;
    private final List<String> pending = new ArrayList<>();
    private final Deque<Path> runs = new ArrayDeque<>();
    private long pendingBytes;

    /** Keeps its runs in the folder {@code scratch}. */
    public SortedLines(Path scratch) {
        this(scratch, DEFAULT_MEMORY);
    }

    SortedLines(Path scratch, long memory) {
        this.scratch = scratch;
        this.memory = memory;
    }

    /** A number that is not negative, written so that it sorts as text. */
    public static String key(long number) {
        return HexFormat.of().toHexDigits(number);
    }

    /** Takes a line, which holds no line break. */
    public void add(String line) throws IOException {
        pending.add(line);
        pendingBytes += line.length() + STRING_OVERHEAD;
        if (pendingBytes > memory) {
            writeRun(this::drainPending);
        }
    }

    /** Hands out the lines in order, once. For ASCII that is the order of their bytes. */
    public void drain(Sink<String> sink) throws IOException {
        if (runs.isEmpty()) {
            drainPending(sink);
            return;
        }
        writeRun(this::drainPending);
        while (runs.size() > MAX_OPEN_RUNS) {
            writeRun(longer -> merge(MAX_OPEN_RUNS, longer));
        }
        merge(runs.size(), sink);
    }

    @Override
    public void close() throws IOException {
        while (!runs.isEmpty()) {
            Files.deleteIfExists(runs.remove());
        }
    }

    private void drainPending(Sink<String> sink) throws IOException {
        Collections.sort(pending);
        for (String line : pending) {
            sink.accept(line);
        }
        pending.clear();
        pendingBytes = 0;
    }

    private void writeRun(Sink<Sink<String>> source) throws IOException {
        Path run = Files.createTempFile(scratch, "sort", Scratch.SUFFIX);
        runs.add(run);
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(run), UTF_8))) {
            source.accept(line -> out.append(line).append('\n'));
        }
    }

    /** Merges the oldest runs, and deletes them. */
    private void merge(int count, Sink<String> sink) throws IOException {
        record Head(String line, BufferedReader rest) {}
        PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::line));
        Sink<BufferedReader> advance = run -> {
            String line = run.readLine();
            if (line != null) {
                heads.add(new Head(line, run));
            }
        };
        List<BufferedReader> open = new ArrayList<>();
        try {
            for (Path run : runs.stream().limit(count).toList()) {
                open.add(Files.newBufferedReader(run));
                advance.accept(open.getLast());
            }
            for (Head head = heads.poll(); head != null; head = heads.poll()) {
                sink.accept(head.line());
                advance.accept(head.rest());
            }
        } finally {
            for (BufferedReader run : open) {
                run.close();
                Files.delete(runs.remove());
            }
        }
    }
}
