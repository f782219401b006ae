package org.harrow.fetch.http;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Identity;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.spi.PageRequest;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.HeaderNames;

/** The request headers that hold no secret: what a browser would send, and the operator's own. */
final class BrowserHeaders {
    static final Setting<Map<String, String>> HEADERS = Setting.of(
            "http.headers",
            SettingType.structured("map of text", BrowserHeaders::parse),
            "",
            "Request headers to add or replace, such as {Accept-Language: de}; an empty value removes one. They are"
                    + " archived as they are: put tokens in http.secret-headers.");

    private static final Set<String> ALWAYS_SECRET = Set.of("authorization", "proxy-authorization", "cookie");
    private static final int MAX_REFERER = 4096;

    private BrowserHeaders() {}

    static void addTo(Request request, Visit visit) {
        Candidate candidate = visit.candidate();
        request.set("Host", visit.url().authority());
        request.set("User-Agent", Identity.userAgent(visit.settings()));
        request.set(
                "Accept",
                candidate.role() == Role.PAGE
                        ? "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
                        : "*/*");
        request.set("Accept-Encoding", "gzip, deflate, br");
        if (candidate.role() != Role.PREREQUISITE && !candidate.isSeedRedirect()) {
            candidate.via().ifPresent(via -> request.set("Referer", referer(via, visit.url())));
        }
        request.set("If-None-Match", visit.notes().getOrDefault(Notes.IF_NONE_MATCH, ""));
        request.set("If-Modified-Since", visit.notes().getOrDefault(Notes.IF_MODIFIED_SINCE, ""));
        PageRequests.addHeaders(PageRequest.of(visit), request);
        visit.settings().get(HEADERS).forEach(request::set);
    }

    /** By strict-origin-when-cross-origin, the browsers' default policy; "" for none. */
    static String referer(WebUrl from, WebUrl to) {
        if (!from.isHttp() || (from.scheme().equals("https") && to.scheme().equals("http"))) {
            return "";
        }
        String whole = from.withoutFragment().toString();
        return from.origin().equals(to.origin()) && whole.length() <= MAX_REFERER ? whole : from.origin() + "/";
    }

    private static Map<String, String> parse(Object value) {
        Map<String, String> headers = SettingType.TEXT.map().parse(value);
        headers.forEach((name, text) -> {
            HeaderNames.check(name);
            if (ALWAYS_SECRET.contains(name.toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException(name + " is a secret, and belongs in http.secret-headers");
            }
            if (!text.chars().allMatch(c -> c >= ' ' && c <= '~')) {
                throw new IllegalArgumentException("the value of " + name + " may hold only printable ASCII");
            }
        });
        return headers;
    }
}
