package org.harrow.api.browser;

import java.util.Optional;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A page in the browser, for the thread that was handed it. Once the page's time is up, every call throws an unchecked
 * exception: let it pass.
 */
@ProviderType
public interface LivePage {
    /** The URL that was fetched, wherever the page's scripts have gone since. */
    WebUrl url();

    /**
     * Runs an expression among the page's own scripts, and waits if it gives a promise.
     *
     * @return its value as JSON has it: a String, Number, Boolean, List or Map; empty for null and undefined
     */
    Optional<Object> evaluate(String javaScript);

    /** Clicks the first visible, enabled match of a CSS selector, and lets the page settle. False if there is none. */
    boolean click(String selector);

    /** Waits until the page has made no request for a while. */
    void settle();

    /** Gives the crawl a link that is not in the DOM. It is resolved against {@link #url}, and judged as any other. */
    void addLink(String reference);
}
