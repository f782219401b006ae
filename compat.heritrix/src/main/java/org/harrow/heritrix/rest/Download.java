package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.ByteRange;
import org.harrow.api.control.Printable;

/** Sends files, whole or in part, and never as something that a browser would run. */
final class Download {
    private static final String TEXT = "text/plain;charset=utf-8";
    private static final Pattern TEXT_FILE = Pattern.compile(".*\\.(log|txt|yaml|cxml|jsonl|cdxj|sha256)");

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

    static void file(Path file, Exchange exchange) throws IOException {
        HttpServletResponse response = exchange.response();
        ByteRange range = exchange.range(Files.size(file));
        if (range.isPartial()) {
            response.setStatus(206);
            response.setHeader("Content-Range", range.contentRange());
        }
        if (!range.isSatisfiable()) {
            throw new Refusal(416, "The file has " + range.size() + " bytes.");
        }
        response.setHeader("Accept-Ranges", "bytes");
        response.setContentType(TEXT_FILE.matcher(file.toString()).matches() ? TEXT : "application/octet-stream");
        response.setContentLengthLong(range.length());
        if (exchange.is("GET")) {
            range.copy(file, response.getOutputStream());
        }
    }
}
