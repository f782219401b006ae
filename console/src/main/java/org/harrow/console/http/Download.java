package org.harrow.console.http;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.api.control.ByteRange;

/** Sends a file, or one range of it, in a form that no browser takes for a page. */
public final class Download {
    private Download() {}

    public static void send(Exchange exchange, Path file) throws IOException {
        HttpServletResponse response = exchange.response();
        String name = String.valueOf(file.getFileName());
        HttpServletRequest request = exchange.request();
        ByteRange range = ByteRange.asked(request.getHeader("Range"), request.getHeader("If-Range"), Files.size(file));
        if (range.isPartial()) {
            response.setStatus(206);
            response.setHeader("Content-Range", range.contentRange());
        }
        if (!range.isSatisfiable()) {
            throw new HttpProblem(416, name + " has " + range.size() + " bytes");
        }
        boolean report = name.endsWith("-report.txt");
        response.setContentType(report ? "text/plain;charset=utf-8" : "application/octet-stream");
        response.setHeader(
                "Content-Disposition",
                (report ? "inline" : "attachment") + "; filename*=UTF-8''" + Exchange.encode(name));
        response.setHeader("Accept-Ranges", "bytes");
        response.setContentLengthLong(range.length());
        if (!request.getMethod().equals("HEAD")) {
            range.copy(file, response.getOutputStream());
        }
    }
}
