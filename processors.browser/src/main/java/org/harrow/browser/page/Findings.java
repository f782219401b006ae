package org.harrow.browser.page;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/** What rendering adds to a visit. Any thread may add to it; the visit's own thread takes it over. */
public final class Findings {
    private static final int MAX_LINK_CHARS = 8 << 20;
    private static final int LINK_OVERHEAD = 50;

    private final Map<String, Outlink> links = new LinkedHashMap<>();
    private final Set<String> annotations = new LinkedHashSet<>();
    private final Map<String, String> notes = new LinkedHashMap<>();
    private long linkChars;

    public void link(String url, Hop hop, String context) {
        WebUrl.tryParse(url).filter(WebUrl::isHttp).ifPresent(target -> link(new Outlink(target, hop, context)));
    }

    synchronized void link(Outlink link) {
        String key = link.hop().letter() + link.url().toString();
        if (linkChars > MAX_LINK_CHARS) {
            annotate("linksTrunc:render");
        } else if (links.putIfAbsent(key, link) == null) {
            linkChars += LINK_OVERHEAD + key.length();
        }
    }

    public synchronized void annotate(String annotation) {
        annotations.add(annotation);
    }

    public synchronized void note(String name, String value) {
        notes.put(name, value);
    }

    public synchronized void addTo(Visit visit) {
        visit.outlinks().addAll(links.values());
        annotations.forEach(visit::annotate);
        Map<String, String> latest = new LinkedHashMap<>(notes);
        // Not before the extractors have run, so that the title which scripts have set wins.
        visit.onDone(done -> latest.forEach(done::note));
    }
}
