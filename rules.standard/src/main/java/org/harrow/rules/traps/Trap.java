package org.harrow.rules.traps;

import java.util.List;
import java.util.regex.Pattern;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;

/**
 * A place where a site seems to make up URLs.
 *
 * @param description what kind of trap it is, such as "an endless calendar"
 * @param stem what its URLs start with, without the scheme
 */
record Trap(String description, String stem) {
    static final Setting<List<Regex>> ALLOW = Setting.of(
            "traps.allow",
            SettingType.REGEX.list(),
            "",
            "Regular expressions, found anywhere in a URL, for links to follow even though they look like a crawler"
                    + " trap. The alert about a trap gives one that fits.");

    private static final int MAX_STEM = 120;
    private static final Pattern SPECIAL = Pattern.compile("[\\\\.\\[\\]{}()*+?^$|]");

    Trap {
        stem = stem.substring(0, Math.min(stem.length(), MAX_STEM));
    }

    static Trap onHostOf(WebUrl url, String description) {
        return at(url, 1, description);
    }

    /** A trap whose URLs share the first {@code length} characters of this one's request target. */
    static Trap at(WebUrl url, int length, String description) {
        return new Trap(description, url.authority() + url.requestTarget().substring(0, length));
    }

    static boolean isAllowed(WebUrl url, Settings settings) {
        return settings.get(ALLOW).stream().anyMatch(pattern -> pattern.isFoundIn(url.toString()));
    }

    /** A value for {@link #ALLOW} that lets the trap's URLs through. */
    String pattern() {
        return "//" + SPECIAL.matcher(stem).replaceAll("\\\\$0");
    }

    String reason() {
        return description + "; to follow it, add " + pattern() + " to " + ALLOW.key();
    }
}
