package org.harrow.console.access;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.osgi.service.servlet.whiteboard.Preprocessor;

/**
 * Sees every request before any servlet does, whoever registered that. It keeps other sites' pages from using the
 * operator's browser against the port: by the Origin for their forms and scripts, by the Host for DNS rebinding.
 *
 * @param hostNames in lower case; {@code *.} stands for one label
 */
public record Perimeter(List<String> hostNames, BooleanSupplier ready) implements Preprocessor {
    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD");
    /** Paths that two readers could take differently. Jetty can only refuse all of these, or none. */
    private static final Pattern AMBIGUOUS = Pattern.compile("(?i)%(2[5ef]|5c|[01u])|[;\\\\]|//");
    /** Heritrix's clients append an absolute path to this, slash and all. */
    private static final String ANY_PATH = "/engine/anypath/";

    @Override
    public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) in;
        HttpServletResponse response = (HttpServletResponse) out;
        // Whatever is served, even a crawled page, is inert unless its servlet sets another policy.
        response.setHeader("Content-Security-Policy", "sandbox; default-src 'none'; frame-ancestors 'none'");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        response.setHeader("Referrer-Policy", "same-origin");
        response.setHeader("Cache-Control", "no-store");
        if (!isOwnName(request.getServerName().toLowerCase(Locale.ROOT))) {
            refuse(
                    response,
                    403,
                    "This server does not go by that host name; 'harrow serve --hostname NAME' adds one.");
        } else if (isFromAnotherSite(request)) {
            refuse(response, 403, "Requests from other sites' pages are refused.");
        } else if (isAmbiguous(request.getRequestURI())) {
            refuse(response, 400, "The path is ambiguous.");
        } else if (!ready.getAsBoolean()) {
            refuse(response, 503, "Harrow is starting.");
        } else {
            chain.doFilter(request, response);
        }
    }

    private static boolean isAmbiguous(String path) {
        boolean appended = path.startsWith(ANY_PATH + "/") && !path.contains("/.");
        return AMBIGUOUS
                .matcher(appended ? path.substring(ANY_PATH.length()) : path)
                .find();
    }

    private boolean isOwnName(String host) {
        if (host.equals("localhost")
                || hostNames.contains(host)
                || hostNames.contains(host.replaceFirst("^[^.]+", "*"))) {
            return true;
        }
        try {
            // No name server has a say in what an address means.
            var _ = InetAddress.ofLiteral(host);
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    /** The scheme is left out of the comparison, since a proxy in front may be the one that speaks TLS. */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String origin = request.getHeader("Origin");
        if (origin != null) {
            return !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"));
        }
        String site = request.getHeader("Sec-Fetch-Site");
        boolean followsLink =
                SAFE_METHODS.contains(request.getMethod()) && "document".equals(request.getHeader("Sec-Fetch-Dest"));
        return site != null && site.endsWith("-site") && !followsLink;
    }

    private static void refuse(HttpServletResponse response, int status, String reason) throws IOException {
        response.setStatus(status);
        response.setContentType("text/plain;charset=utf-8");
        response.getWriter().println(reason);
    }
}
