package org.harrow.browser.page;

import java.util.Map;
import java.util.function.BooleanSupplier;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.browser.chromium.Allowance;
import org.harrow.browser.chromium.Chromium;
import org.harrow.browser.chromium.Fields;

/** What all the tabs in which one page is loaded have in common. Any thread may use it. */
public record PageRun(
        WebUrl url,
        Settings settings,
        Chromium browser,
        Allowance allowance,
        Gateway gateway,
        Findings findings,
        ClickPolicy policy) {
    Fields call(String session, String method, Map<String, Object> parameters) {
        return browser.call(allowance, session, method, parameters);
    }

    /** Waits for the condition, within the page's time and the browser's life. */
    public void await(BooleanSupplier condition) {
        allowance.await(() -> {
            browser.checkAlive();
            return condition.getAsBoolean();
        });
    }
}
