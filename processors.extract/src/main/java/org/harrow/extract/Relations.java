package org.harrow.extract;

import java.util.Locale;
import java.util.StringTokenizer;
import org.harrow.api.plugin.Hop;

/** What the relation types of a {@code <link>} or a Link header make of its target. */
public final class Relations {
    private Relations() {}

    /** Adds the target as an embed, a sitemap or a link, or not at all. */
    public static void add(Links links, Links.Base base, String target, String relations, String context) {
        boolean namesDocument = true;
        for (var types = new StringTokenizer(relations.toLowerCase(Locale.ROOT)); types.hasMoreTokens(); ) {
            switch (types.nextToken()) {
                case "stylesheet",
                        "icon",
                        "apple-touch-icon",
                        "apple-touch-icon-precomposed",
                        "apple-touch-startup-image",
                        "mask-icon",
                        "fluid-icon",
                        "image_src",
                        "manifest",
                        "import",
                        "preload",
                        "modulepreload",
                        "prefetch" -> {
                    links.add(base, target, Hop.EMBED, context);
                    return;
                }
                case "sitemap" -> {
                    links.addSitemap(base, target, context);
                    return;
                }
                // Hosts to connect to, endpoints to post to, and names of vocabularies.
                case "preconnect",
                        "dns-prefetch",
                        "pingback",
                        "webmention",
                        "micropub",
                        "hub",
                        "edituri",
                        "profile",
                        "schema.dc",
                        "schema.dcterms",
                        "authorization_endpoint",
                        "token_endpoint",
                        "openid.server",
                        "openid2.provider" -> namesDocument = false;
                default -> {}
            }
        }
        if (namesDocument) {
            links.add(base, target, Hop.LINK, context);
        }
    }
}
