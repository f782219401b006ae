package org.harrow.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A method and a path, and what answers them.
 *
 * @param pattern as OpenAPI writes it; {@code {path}} takes all the remaining segments
 */
public record Route(String method, String pattern, Handler handler) {
    /** Answers a request, or throws what {@link HttpProblem#of} turns into an answer. */
    @FunctionalInterface
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    /** Hands the request to the route that fits it. */
    public static void dispatch(List<Route> routes, Exchange exchange) throws IOException {
        List<String> allowed = new ArrayList<>();
        for (Route route : routes) {
            Optional<Map<String, String>> variables = route.match(exchange.path());
            if (variables.isPresent() && route.method.equals(exchange.method())) {
                route.handler.handle(new Exchange(exchange.request(), exchange.response(), variables.get()));
                return;
            }
            variables.ifPresent(_ -> allowed.add(route.method));
        }
        if (allowed.isEmpty()) {
            throw new HttpProblem(404, "there is nothing at " + exchange.path());
        }
        exchange.response().setHeader("Allow", String.join(", ", allowed));
        throw new HttpProblem(405, exchange.path() + " takes " + String.join(" and ", allowed));
    }

    private Optional<Map<String, String>> match(String path) {
        String[] expected = pattern.split("/", -1);
        String[] given = path.split("/", pattern.endsWith("{path}") ? expected.length : -1);
        if (given.length != expected.length) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i < given.length; i++) {
            if (expected[i].startsWith("{")) {
                variables.put(
                        expected[i].substring(1, expected[i].length() - 1),
                        URLDecoder.decode(given[i].replace("+", "%2B"), UTF_8));
            } else if (!expected[i].equals(given[i])) {
                return Optional.empty();
            }
        }
        return Optional.of(variables);
    }
}
