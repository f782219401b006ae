package org.harrow.index;

import java.time.Duration;
import java.util.List;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** The settings of the search index. */
public final class IndexSettings {
    public static final Setting<Boolean> ENABLED = Setting.of(
            "index.enabled",
            SettingType.BOOLEAN,
            "false",
            "Keep a full-text index of the job's HTML, plain text and PDF captures, for 'search'. It can be set while the job crawls, and then takes in the earlier captures too.");
    public static final Setting<Integer> MAX_CHARACTERS = Setting.of(
            "index.max-characters",
            SettingType.range(1, 10_000_000),
            "1000000",
            "How much of one capture's text is indexed.");
    public static final Setting<Long> MAX_SIZE = Setting.of(
            "index.max-size", SettingType.SIZE, "8MB", "How much of an HTML or plain text body is read for its text.");
    public static final Setting<Duration> PDF_TIMEOUT = Setting.of(
            "index.pdf-timeout",
            SettingType.DURATION,
            "30s",
            "How long one PDF is read for its text. The pages read by then are indexed.");

    static final List<Setting<?>> ALL = List.of(ENABLED, MAX_CHARACTERS, MAX_SIZE, PDF_TIMEOUT);

    private IndexSettings() {}
}
