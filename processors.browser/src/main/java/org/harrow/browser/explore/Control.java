package org.harrow.browser.explore;

import org.harrow.browser.chromium.Fields;
import org.harrow.browser.page.ClickPolicy;

/**
 * Something to click. Immutable.
 *
 * @param path its place in the DOM, as the probe writes it
 * @param hints the attributes that may say what it does
 */
record Control(String path, String label, String href, String hints, boolean submits) {
    static Control of(Fields fields) {
        return new Control(
                fields.text("path"),
                fields.text("label"),
                fields.text("href"),
                fields.text("hints"),
                fields.flag("submits"));
    }

    boolean isAllowedBy(ClickPolicy policy) {
        return (!submits || policy.submitsForms()) && !policy.avoided().test(label + "\n" + href + "\n" + hints);
    }
}
