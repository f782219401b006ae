package org.harrow.browser.explore;

import java.time.Duration;
import java.util.List;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.browser.page.ClickPolicy;

/** How far a page is explored, and what is left alone. */
public final class ExploreSettings {
    public static final Setting<Boolean> ENABLED = Setting.of(
            "explore.enabled",
            SettingType.BOOLEAN,
            "false",
            "Click through the states of rendered pages. Unless render.mode is set, every page with a script is rendered.");
    static final Setting<Integer> MAX_STATES = Setting.of(
            "explore.max-states",
            SettingType.range(1, 2000),
            "100",
            "The exploration of a page ends at so many states.");
    static final Setting<Long> MAX_DEPTH = Setting.of(
            "explore.max-depth",
            SettingType.COUNT,
            "10",
            "Nothing is clicked in a state that is so many clicks from the page as it loads.");
    static final Setting<Duration> MAX_TIME =
            Setting.of("explore.max-time", SettingType.DURATION, "3m", "The exploration of a page ends after so long.");
    public static final Setting<Regex> AVOID = Setting.of(
            "explore.avoid",
            SettingType.REGEX,
            "(?i)(?<![a-z])((log|sign)[ _-]?(out|off)|delete|remove|destroy|trash|erase|unsubscribe|deactivate"
                    + "|abmelden|ausloggen|löschen|entfernen|déconnexion|déconnecter|supprimer|cerrar sesión|eliminar|borrar)",
            "Controls in whose label, link or attributes this is found are not clicked. Nor are URLs that have it"
                    + " requested after a click, or followed if only rendering shows them.");
    static final Setting<Boolean> SUBMIT_FORMS = Setting.of(
            "explore.submit-forms",
            SettingType.BOOLEAN,
            "false",
            "Click submit buttons too. Fields keep the values that they have.");
    static final Setting<Boolean> ONLY_GET = Setting.of(
            "explore.only-get",
            SettingType.BOOLEAN,
            "true",
            "After a click, let the page send nothing but GET. Turn it off only for a site where POST changes nothing.");

    public static final List<Setting<?>> ALL =
            List.of(ENABLED, MAX_STATES, MAX_DEPTH, MAX_TIME, AVOID, SUBMIT_FORMS, ONLY_GET);

    private ExploreSettings() {}

    public static ClickPolicy policy(Settings settings) {
        return new ClickPolicy(
                settings.get(ENABLED) && settings.get(SUBMIT_FORMS),
                settings.get(ONLY_GET),
                settings.get(AVOID)::isFoundIn);
    }
}
