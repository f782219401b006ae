package org.harrow.rules;

import org.apache.hc.client5.http.psl.PublicSuffixMatcherLoader;
import org.harrow.api.url.WebUrl;

/** Who a host belongs to. The Public Suffix List is loaded when it is first needed. */
public final class Sites {
    private Sites() {}

    public static String withoutWww(String host) {
        return host.startsWith("www.") ? host.substring("www.".length()) : host;
    }

    /** Whether unrelated parties register names under this one, as under {@code co.uk} or {@code github.io}. */
    public static boolean isPublicSuffix(String host) {
        return PublicSuffixMatcherLoader.getDefault().matches(host);
    }

    /** The name that the URL's owner has registered, or the host itself if there is none. */
    public static String registeredDomain(WebUrl url) {
        String domain =
                url.hasIpHost() ? null : PublicSuffixMatcherLoader.getDefault().getDomainRoot(url.host());
        return domain == null ? url.host() : domain;
    }
}
