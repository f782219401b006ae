package org.harrow.bench.web;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A front page that links to one file of text and one of noise. A file is a series of slices from random places in a
 * pool, so that it is cheap to serve, unlike every other, and does not repeat within a compressor's window.
 */
public final class LargeFiles implements Content {
    private static final int POOL = 64 << 20;
    private static final int SLICE = 256 << 10;

    private final long size;
    private final byte[] text;
    private final byte[] noise = new byte[POOL];

    public LargeFiles(long size) {
        this.size = size;
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder words = new StringBuilder(POOL + 32);
        Prose.fill(words, POOL, random);
        text = words.toString().getBytes(US_ASCII);
        random.nextBytes(noise);
    }

    @Override
    public Optional<Resource> find(int host, String path) {
        return switch (path) {
            case "/" -> Optional.of(Resource.html(front(host).getBytes(US_ASCII)));
            case "/text.txt" -> Optional.of(new Resource("text/plain", size, out -> write(text, host, out)));
            case "/noise.bin" ->
                Optional.of(new Resource("application/octet-stream", size, out -> write(noise, host, out)));
            default -> Optional.empty();
        };
    }

    @Override
    public int pagesPerHost() {
        return 3;
    }

    private static String front(int host) {
        return "<!doctype html><title>Site " + host + "</title><a href=text.txt>a</a> <a href=noise.bin>b</a>";
    }

    private void write(byte[] pool, int host, OutputStream out) throws IOException {
        SplittableRandom random = new SplittableRandom(host);
        for (long left = size; left > 0; left -= SLICE) {
            out.write(pool, random.nextInt(POOL - SLICE), (int) Math.min(left, SLICE));
        }
    }
}
