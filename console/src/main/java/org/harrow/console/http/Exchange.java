package org.harrow.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/** One request with the variables of its route, and its response. */
public record Exchange(HttpServletRequest request, HttpServletResponse response, Map<String, String> variables) {
    /** Jetty leaves the body out of the answer to a HEAD. */
    public String method() {
        return request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
    }

    public boolean isGet() {
        return method().equals("GET");
    }

    /** Not decoded. */
    public String path() {
        return request.getRequestURI();
    }

    public String variable(String name) {
        return requireNonNull(variables.get(name));
    }

    /** From the query or the form; "" if it is not there. */
    public String parameter(String name) {
        return Objects.requireNonNullElse(request.getParameter(name), "");
    }

    public Map<String, List<String>> parameters() {
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        request.getParameterMap().forEach((name, values) -> parameters.put(name, List.of(values)));
        return parameters;
    }

    public long number(String name, long ifAbsent) {
        String given = parameter(name);
        if (!given.matches("\\d{0,18}")) {
            throw new HttpProblem(400, name + " takes a whole number, zero or more");
        }
        return given.isEmpty() ? ifAbsent : Long.parseLong(given);
    }

    /** An empty body counts as an empty object. */
    public Map<String, Object> jsonBody() throws IOException {
        byte[] body = request.getInputStream().readAllBytes();
        try {
            Map<String, Object> object = body.length == 0 ? Map.of() : JSON.std.mapFrom(body);
            return Objects.requireNonNullElse(object, Map.of());
        } catch (JacksonException e) {
            throw new HttpProblem(400, "the body must be a JSON object: " + e.getOriginalMessage());
        }
    }

    public void send(int status, String mediaType, byte[] body) throws IOException {
        response.setStatus(status);
        response.setContentType(mediaType);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    public void sendJson(int status, Object value) throws IOException {
        send(status, "application/json", (JSON.std.asString(value) + "\n").getBytes(UTF_8));
    }

    /** One of this bundle's own files. */
    public void sendResource(String name, String mediaType) throws IOException {
        try (InputStream in = requireNonNull(Exchange.class.getResourceAsStream("/org/harrow/console/" + name))) {
            send(200, mediaType, in.readAllBytes());
        }
    }

    public void redirect(String path) {
        response.setStatus(303);
        response.setHeader("Location", path);
    }

    /** For a segment of a path, or a value in a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
