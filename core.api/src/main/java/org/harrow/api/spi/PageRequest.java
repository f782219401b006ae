package org.harrow.api.spi;

import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Visit;

/**
 * A request as a browser makes it for a page. The fetcher adds its own identity, cookies and credentials. Immutable.
 *
 * @param scripted whether a script asks for data; HTML that it gets may still be crawled as a page in its own right
 */
public record PageRequest(String method, Headers headers, Body body, boolean scripted) {
    /** What a URI from the frontier is fetched with. */
    public static final PageRequest PLAIN = new PageRequest("GET", Headers.NONE, Body.EMPTY, false);

    /** For a fetcher: what the visit is to send. */
    public static PageRequest of(Visit visit) {
        return visit.memo(PageRequest.class, () -> PLAIN);
    }

    public boolean isGet() {
        return method.equals("GET");
    }
}
