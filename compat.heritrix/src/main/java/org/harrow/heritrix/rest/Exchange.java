package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.stream.Stream;
import org.harrow.api.control.ByteRange;
import org.harrow.api.control.Job;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.jspecify.annotations.Nullable;

/** One request and its answer. */
record Exchange(HttpServletRequest request, HttpServletResponse response) {
    boolean is(String method) {
        return request.getMethod().equals(method);
    }

    void allow(String... methods) {
        if (Stream.of(methods).noneMatch(this::is)) {
            response.setHeader("Allow", String.join(", ", methods));
            throw new Refusal(405, "Use " + String.join(" or ", methods) + " here.");
        }
    }

    String field(String name) {
        return orEmpty(request.getParameter(name));
    }

    String accept() {
        return orEmpty(request.getHeader("Accept"));
    }

    ByteRange range(long size) {
        return ByteRange.asked(request.getHeader("Range"), request.getHeader("If-Range"), size);
    }

    /** The absolute URL of a path under /engine. */
    String url(String path) {
        String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
        return request.getScheme() + "://" + request.getServerName() + ":" + request.getServerPort() + "/engine"
                + encoded;
    }

    String url(Job job, String path) {
        return url("/job/" + job.name() + path);
    }

    void seeOther(String url) {
        response.setStatus(303);
        response.setHeader("Location", url);
    }

    void attempt(Runnable action) throws IOException {
        try {
            action.run();
        } catch (RefusedException e) {
            decline(String.valueOf(e.getMessage()));
        }
    }

    /** Heritrix answers 303 to an action that it refuses, and its clients count on that. So only the words are added. */
    void decline(String reasons) throws IOException {
        String first = reasons.lines().findFirst().orElse("").replaceAll("[^ -~]", "?");
        response.setHeader("Harrow-Refusal", first.substring(0, Math.min(first.length(), 500)));
        response.setContentType("text/plain;charset=utf-8");
        for (String reason : reasons.lines().toList()) {
            response.getOutputStream().write((Printable.line(reason) + "\n").getBytes(UTF_8));
        }
    }

    private static String orEmpty(@Nullable String value) {
        return Objects.requireNonNullElse(value, "").strip();
    }
}
