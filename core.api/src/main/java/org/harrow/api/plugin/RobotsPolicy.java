package org.harrow.api.plugin;

import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** How far robots.txt and a page's robots directives bind the crawl. */
public enum RobotsPolicy {
    OBEY,
    /** Embeds are fetched even where robots.txt forbids them, so that allowed pages replay whole. */
    OBEY_EXCEPT_EMBEDS,
    IGNORE;

    /** The engine declares it; any service may read it. */
    public static final Setting<RobotsPolicy> SETTING = Setting.of(
            "robots.policy",
            SettingType.choice(RobotsPolicy.class),
            "obey",
            "How far robots.txt and nofollow directives are obeyed. Crawl-delay holds under every policy.");
}
