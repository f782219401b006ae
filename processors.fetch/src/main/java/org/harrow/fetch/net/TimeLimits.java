package org.harrow.fetch.net;

import java.time.Duration;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** The settings that bound how long a fetch takes. */
public final class TimeLimits {
    static final Setting<Duration> CONNECT = Setting.of(
            "http.connect-timeout",
            SettingType.DURATION,
            "15s",
            "How long connecting to one address may take, with any proxy's and TLS's handshakes. 0 is no limit."
                    + " Looking a proxy's own name up has the system's time limit.");

    static final Setting<Duration> IDLE = Setting.of(
            "http.idle-timeout",
            SettingType.DURATION,
            "30s",
            "How long a server may send nothing, before or during its response. 0 is no limit.");

    static final Setting<Duration> MAX_TIME = Setting.of(
            "http.max-time",
            SettingType.DURATION,
            "6h",
            "How long one response may take. What has arrived by then is kept, marked timeTrunc. 0 is no limit.");

    static final Setting<Duration> MAX_STREAM_TIME = Setting.of(
            "http.max-stream-time",
            SettingType.DURATION,
            "20m",
            "Like http.max-time, for a response that does not say its length, such as a radio stream.");

    static final Setting<Long> MIN_RATE = Setting.of(
            "http.min-rate",
            SettingType.SIZE,
            "500",
            "The fewest bytes per second, over each http.rate-window, at which a response is waited for. A slower one"
                    + " is cut and marked timeTrunc. 0 is no limit.");

    static final Setting<Duration> RATE_WINDOW = Setting.of(
            "http.rate-window",
            SettingType.DURATION,
            "1m",
            "The span over which http.min-rate is measured, from a response's first byte.");

    private TimeLimits() {}
}
