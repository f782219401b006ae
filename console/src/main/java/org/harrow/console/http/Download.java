package org.harrow.console.http;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a file, or one range of it, in a form that no browser takes for a page. */
public final class Download {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d{0,18})-(\\d{0,18})");

    private Download() {}

    public static void send(Exchange exchange, Path file) throws IOException {
        HttpServletResponse response = exchange.response();
        String name = String.valueOf(file.getFileName());
        // A log may grow meanwhile; the answer ends where the file did when it was asked for.
        long size = Files.size(file);
        long start = 0;
        long end = size;
        Matcher range = RANGE.matcher(String.valueOf(exchange.request().getHeader("Range")));
        if (range.matches()
                && !range.group().equals("bytes=-")
                && exchange.request().getHeader("If-Range") == null) {
            if (range.group(1).isEmpty()) {
                start = Math.max(0, size - Long.parseLong(range.group(2)));
            } else {
                start = Long.parseLong(range.group(1));
                end = range.group(2).isEmpty() ? size : Math.min(size, Long.parseLong(range.group(2)) + 1);
            }
            if (start >= end) {
                response.setHeader("Content-Range", "bytes */" + size);
                throw new HttpProblem(416, name + " has " + size + " bytes");
            }
            response.setStatus(206);
            response.setHeader("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + size);
        }
        boolean report = name.endsWith("-report.txt");
        response.setContentType(report ? "text/plain;charset=utf-8" : "application/octet-stream");
        response.setHeader(
                "Content-Disposition",
                (report ? "inline" : "attachment") + "; filename*=UTF-8''" + Exchange.encode(name));
        response.setHeader("Accept-Ranges", "bytes");
        response.setContentLengthLong(end - start);
        if (!exchange.request().getMethod().equals("HEAD")) {
            copy(file, start, end, response.getOutputStream());
        }
    }

    private static void copy(Path file, long start, long end, OutputStream out) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(start);
            byte[] block = new byte[1 << 16];
            for (long left = end - start; left > 0; left -= block.length) {
                int length = (int) Math.min(left, block.length);
                in.readFully(block, 0, length);
                out.write(block, 0, length);
            }
        }
    }
}
