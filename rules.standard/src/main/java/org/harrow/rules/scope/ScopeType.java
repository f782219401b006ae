package org.harrow.rules.scope;

import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** How much a seed brings into the scope. */
enum ScopeType {
    PAGE,
    PREFIX,
    HOST,
    DOMAIN;

    static final Setting<ScopeType> SETTING = Setting.of(
            "scope.type",
            SettingType.choice(ScopeType.class),
            "prefix",
            "What a seed brings into the scope: the page alone, all under its folder (prefix), its whole host, or its"
                    + " host with all subdomains (domain). It is read once for each seed, when the seed is added.");
}
