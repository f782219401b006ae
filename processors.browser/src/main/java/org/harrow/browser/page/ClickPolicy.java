package org.harrow.browser.page;

import java.util.function.Predicate;

/**
 * What a page may send once the explorer has clicked in it. Immutable.
 *
 * @param avoided whether a URL is one to keep away from
 */
public record ClickPolicy(boolean submitsForms, boolean onlyGet, Predicate<String> avoided) {
    boolean allows(PausedRequest paused) {
        boolean isAction = paused.isDocument() || paused.request().scripted();
        return (paused.request().isGet() || !onlyGet)
                && !(isAction && avoided.test(paused.url().requestTarget()));
    }
}
