package org.harrow.browser.page;

import java.time.Duration;
import java.util.List;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** How a page is loaded, and what it may cost. */
public final class PageSettings {
    static final Setting<Duration> QUIET = Setting.of(
            "render.quiet",
            SettingType.DURATION,
            "500ms",
            "A page has settled when it has made no new request for so long.");
    static final Setting<Duration> MAX_WAIT = Setting.of(
            "render.max-wait",
            SettingType.DURATION,
            "10s",
            "The longest wait for a page to settle, after it is loaded, scrolled or clicked.");
    static final Setting<Long> MAX_SCROLLS = Setting.of(
            "render.max-scrolls",
            SettingType.COUNT,
            "50",
            "How many screens a page is scrolled at most, to load lazy and endless content.");
    static final Setting<Long> MAX_REQUESTS = Setting.of(
            "render.max-requests",
            SettingType.COUNT,
            "2000",
            "How many different requests one page may make. Further ones fail, and the page is marked render:requestLimit.");
    static final Setting<Integer> MAX_RESOURCE_MIB = Setting.of(
            "render.max-resource-mib",
            SettingType.range(1, 64),
            "24",
            "The MiB of the largest response that is handed to the browser. A larger one is archived all the same.");
    static final Setting<Integer> REQUESTS_PER_HOST = Setting.of(
            "render.requests-per-host",
            SettingType.range(1, 64),
            "4",
            "How many requests all browsers together have under way to one host. They keep no gaps.");

    public static final List<Setting<?>> ALL =
            List.of(QUIET, MAX_WAIT, MAX_SCROLLS, MAX_REQUESTS, MAX_RESOURCE_MIB, REQUESTS_PER_HOST);

    private PageSettings() {}
}
