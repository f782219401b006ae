package org.harrow.api.plugin;

import java.util.Optional;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;

/** How the crawl presents itself, to sites and in its archives. The engine declares these; any service may read them. */
public final class Identity {
    public static final String VERSION = "0.1.0";

    public static final Setting<Optional<WebUrl>> CONTACT = Setting.of(
            "contact",
            SettingType.scalar("URL", WebUrl::parseTyped).optional(),
            "",
            "A page that tells site owners who is crawling and how to reach you. It is sent in the User-Agent.");
    public static final Setting<Optional<String>> USER_AGENT = Setting.of(
            "user-agent",
            SettingType.scalar("text", Identity::headerValue).optional(),
            "",
            "The whole User-Agent header, in place of Harrow's own.");
    public static final Setting<String> OPERATOR =
            Setting.of("operator", SettingType.TEXT, "", "Who runs the crawl; recorded in each WARC.");
    public static final Setting<String> DESCRIPTION =
            Setting.of("description", SettingType.TEXT, "", "What the crawl is for; recorded in each WARC.");

    private Identity() {}

    public static String userAgent(Settings settings) {
        return settings.get(USER_AGENT)
                .orElseGet(() -> "Mozilla/5.0 (compatible; harrow/" + VERSION
                        + settings.get(CONTACT).map(contact -> " +" + contact).orElse("") + ")");
    }

    private static String headerValue(String text) {
        if (!text.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new IllegalArgumentException("a header may hold only printable ASCII");
        }
        return text;
    }
}
