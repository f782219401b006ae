package org.harrow.tasks.webhook;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** Where the webhook goes, and when. */
public final class WebhookSettings {
    static final Setting<Optional<Secret>> URL = Setting.of(
                    "tasks.webhook.url",
                    SettingType.SECRET.optional(),
                    "",
                    "Gets a JSON message by POST when a job ends or stalls, or a task or the database fails. It is a secret, since such"
                            + " URLs often hold a token.")
            .privileged();
    static final Setting<Optional<Secret>> AUTHORIZATION = Setting.of(
                    "tasks.webhook.authorization",
                    SettingType.SECRET.optional(),
                    "",
                    "The webhook's Authorization header, such as 'Bearer TOKEN'.")
            .privileged();
    static final Setting<Duration> STALL_AFTER = Setting.of(
            "tasks.webhook.stall-after",
            SettingType.DURATION,
            "15m",
            "A job counts as stalled when it has finished no URI for so long, unless the operator paused it or it waits"
                    + " for seeds. 0 is never.");
    static final Setting<Duration> RETRY_FOR = Setting.of(
            "tasks.webhook.retry-for",
            SettingType.DURATION,
            "7d",
            "A message of this age is given up when its next delivery fails.");

    public static final List<Setting<?>> ALL = List.of(URL, AUTHORIZATION, STALL_AFTER, RETRY_FOR);

    private WebhookSettings() {}

    public static List<String> check(Settings settings, Path jobsDirectory) {
        try {
            settings.get(URL).ifPresent(_ -> Receiver.request(settings, jobsDirectory));
            return List.of();
        } catch (IllegalArgumentException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }
}
