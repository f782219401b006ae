package org.harrow.rules.canonical;

import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.Extension;
import org.harrow.api.settings.Settings;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Drops an empty query, and ampersands at either end of one. */
@Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "fix-query", bounded = true)
public final class QueryFixup implements Canonicalizer {
    @Override
    public String canonicalize(String url, Settings settings) {
        int mark = url.indexOf('?');
        if (mark < 0) {
            return url;
        }
        int start = mark + 1;
        int end = url.length();
        while (start < end && url.charAt(start) == '&') {
            start++;
        }
        while (end > start && url.charAt(end - 1) == '&') {
            end--;
        }
        if (start == end) {
            return url.substring(0, mark);
        }
        return start == mark + 1 ? url.substring(0, end) : url.substring(0, mark + 1) + url.substring(start, end);
    }
}
