package org.harrow.api.plugin;

/** What a URI is to the crawl, in the order in which a host's URIs are fetched. A redirect keeps its role. */
public enum Role {
    PREREQUISITE,
    EMBED,
    /** A seed or a link: what page limits and budgets count. */
    PAGE,
    SITEMAP,
    GUESS
}
