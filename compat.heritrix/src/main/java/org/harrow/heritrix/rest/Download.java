package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.Printable;

/** Sends files, whole or in part, and never as something that a browser would run. */
final class Download {
    private static final String TEXT = "text/plain;charset=utf-8";
    private static final Pattern TEXT_FILE = Pattern.compile(".*\\.(log|txt|yaml|cxml|jsonl|cdxj|sha256)");
    private static final Pattern RANGE = Pattern.compile("bytes=(?:(\\d{1,18})-(\\d{0,18})|-(\\d{1,18}))");

    private Download() {}

    static void text(byte[] text, Exchange exchange) throws IOException {
        exchange.response().setContentType(TEXT);
        exchange.response().getOutputStream().write(text);
    }

    /** One name to a line, a folder's with a slash. */
    static void listing(Path folder, Exchange exchange) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            text(
                    entries.map(entry -> Printable.line(String.valueOf(entry.getFileName()))
                                    + (Files.isDirectory(entry) ? "/\n" : "\n"))
                            .filter(line -> !line.startsWith("."))
                            .sorted()
                            .collect(Collectors.joining())
                            .getBytes(UTF_8),
                    exchange);
        }
    }

    /** Several ranges, or one that makes no sense, get the whole file, as RFC 9110 allows. */
    static void file(Path file, Exchange exchange) throws IOException {
        HttpServletResponse response = exchange.response();
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long size = in.length();
            long start = 0;
            long end = size;
            Matcher range = RANGE.matcher(exchange.range());
            if (range.matches() && !isBackwards(range)) {
                boolean suffix = range.group(3) != null;
                start = suffix ? Math.max(0, size - Long.parseLong(range.group(3))) : Long.parseLong(range.group(1));
                end = suffix || range.group(2).isEmpty() ? size : Math.min(size, Long.parseLong(range.group(2)) + 1);
                if (start >= end) {
                    response.setHeader("Content-Range", "bytes */" + size);
                    throw new Refusal(416, "The file has " + size + " bytes.");
                }
                response.setStatus(206);
                response.setHeader("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + size);
            }
            response.setHeader("Accept-Ranges", "bytes");
            response.setContentType(TEXT_FILE.matcher(file.toString()).matches() ? TEXT : "application/octet-stream");
            response.setContentLengthLong(end - start);
            if (exchange.is("GET")) {
                in.seek(start);
                copy(in, end - start, response.getOutputStream());
            }
        }
    }

    private static boolean isBackwards(Matcher range) {
        return range.group(1) != null
                && !range.group(2).isEmpty()
                && Long.parseLong(range.group(2)) < Long.parseLong(range.group(1));
    }

    /** No more than was announced, since a log may be growing. */
    private static void copy(RandomAccessFile in, long length, OutputStream out) throws IOException {
        byte[] buffer = new byte[64 << 10];
        for (long left = length; left > 0; left -= buffer.length) {
            int count = (int) Math.min(left, buffer.length);
            in.readFully(buffer, 0, count);
            out.write(buffer, 0, count);
        }
    }
}
