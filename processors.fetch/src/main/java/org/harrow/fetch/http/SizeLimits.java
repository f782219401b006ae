package org.harrow.fetch.http;

import java.util.List;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** The settings that bound how large a response is. */
final class SizeLimits {
    static final Setting<Long> MAX_SIZE = Setting.of(
            "http.max-size",
            SettingType.SIZE,
            "100GB",
            "The most bytes of one body. A longer one is cut and marked lenTrunc. 0 is no limit.");

    static final Setting<Long> MAX_STREAM_SIZE = Setting.of(
            "http.max-stream-size",
            SettingType.SIZE,
            "8GB",
            "Like http.max-size, for a body that does not say its length and may never end.");

    static final Setting<Integer> MAX_HEAD_KIB = Setting.of(
            "http.max-header-kib",
            SettingType.range(1, 16_384),
            "256",
            "The most KiB of status line and headers in one response. A URL that sends more fails, marked headerLimit.");

    static final Setting<Long> MAX_DECODED_SIZE = Setting.of(
            "http.max-decoded-size",
            SettingType.SIZE,
            "250MB",
            "How far a compressed body is unpacked to look for links. It is archived whole, and marked decodeTrunc if"
                    + " it holds more. 0 is no limit.");

    static final List<Setting<?>> SETTINGS = List.of(MAX_SIZE, MAX_STREAM_SIZE, MAX_HEAD_KIB, MAX_DECODED_SIZE);

    private SizeLimits() {}

    /** The setting's value, with 0 as no limit. */
    static long of(Setting<Long> limit, Settings settings) {
        long bytes = settings.get(limit);
        return bytes == 0 ? Long.MAX_VALUE : bytes;
    }
}
