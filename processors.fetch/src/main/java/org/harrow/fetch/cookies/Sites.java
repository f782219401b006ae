package org.harrow.fetch.cookies;

import org.apache.hc.client5.http.psl.PublicSuffixMatcherLoader;
import org.harrow.api.url.WebUrl;

/** Groups hosts by registrable domain, beyond which no cookie reaches. The suffix list is loaded on first use. */
public final class Sites {
    private Sites() {}

    /** An address, or a host that is itself a public suffix, is a site of its own. */
    public static String of(WebUrl url) {
        String host = url.host();
        if (url.hasIpHost()) {
            return host;
        }
        String dot = host.endsWith(".") ? "." : "";
        String name = host.substring(0, host.length() - dot.length());
        String root = PublicSuffixMatcherLoader.getDefault().getDomainRoot(name);
        if (root == null) {
            return host;
        }
        // Counted in labels, since the list answers in Unicode; an ending that it does not know is a suffix too.
        int start = name.length();
        for (long labels = Math.max(2, root.chars().filter(c -> c == '.').count() + 1);
                labels > 0 && start >= 0;
                labels--) {
            start = name.lastIndexOf('.', start - 1);
        }
        return host.substring(start + 1);
    }
}
