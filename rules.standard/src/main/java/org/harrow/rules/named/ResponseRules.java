package org.harrow.rules.named;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rules on what a fetch brought. They suit a processor's own rule; when the scope is decided, nothing is fetched yet. */
public final class ResponseRules {
    private static final SettingType<Integer> STATUS = SettingType.range(-9999, 9999);

    private ResponseRules() {}

    /** Matches one of some statuses. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "fetch-status", automatic = false, bounded = true)
    public static final class StatusList extends AnyOf<Integer> {
        public StatusList() {
            super("fetch-status", "codes", STATUS, "The status, as crawl.log has it, must be one of these.");
        }

        @Override
        boolean matches(Visit visit, Integer code) {
            return visit.status() == code;
        }
    }

    /** Matches a range of statuses. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "matches-status-code", automatic = false, bounded = true)
    public static final class StatusRange implements Condition {
        private static final Setting<Integer> MIN =
                Setting.of("rules.matches-status-code.min", STATUS, "0", "The lowest status that matches.");
        private static final Setting<Integer> MAX =
                Setting.of("rules.matches-status-code.max", STATUS, "600", "The highest status that matches.");

        @Override
        public List<Setting<?>> settings() {
            return List.of(MIN, MAX);
        }

        @Override
        public List<String> check(Settings settings, Path jobDirectory) {
            return settings.get(MIN) > settings.get(MAX) ? List.of(MIN.key() + ": it is above max") : List.of();
        }

        @Override
        public boolean matches(Visit visit) {
            return visit.status() >= visit.settings().get(MIN)
                    && visit.status() <= visit.settings().get(MAX);
        }
    }

    /** Matches a large response. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "resource-longer-than", automatic = false, bounded = true)
    public static final class LongerThan implements Condition {
        private static final Setting<Long> SIZE =
                Setting.of("rules.resource-longer-than.size", SettingType.SIZE, "0", "A longer body matches.");
        private static final Setting<Boolean> USE_HEADER = Setting.of(
                "rules.resource-longer-than.use-header",
                SettingType.BOOLEAN,
                "true",
                "Whether to go by Content-Length where there is one, rather than by the bytes received.");
        private static final Pattern LENGTH = Pattern.compile("[0-9]{1,18}");

        @Override
        public List<Setting<?>> settings() {
            return List.of(SIZE, USE_HEADER);
        }

        @Override
        public boolean matches(Visit visit) {
            return visit.capture()
                    .filter(capture ->
                            length(capture, visit.settings()) > visit.settings().get(SIZE))
                    .isPresent();
        }

        private static long length(Capture capture, Settings settings) {
            return capture.headers()
                    .first("Content-Length")
                    .filter(text ->
                            settings.get(USE_HEADER) && LENGTH.matcher(text).matches())
                    .map(Long::valueOf)
                    .orElse(capture.payload().size());
        }
    }

    /** Matches a response from one of some addresses, and a URL whose host is written as one of them. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "ip-address-set", automatic = false, bounded = true)
    public static final class Addresses extends AnyOf<InetAddress> {
        public Addresses() {
            super(
                    "ip-address-set",
                    "addresses",
                    SettingType.scalar("IP address", InetAddress::ofLiteral),
                    "The server must have one of these. The address of a name is known only after the fetch.");
        }

        @Override
        boolean matches(Visit visit, InetAddress address) {
            WebUrl url = visit.url();
            return url.isHttp()
                    && (url.hasIpHost()
                            ? address.equals(InetAddress.ofLiteral(url.host()))
                            : visit.capture()
                                    .flatMap(capture -> capture.wire().address())
                                    .equals(Optional.of(address)));
        }
    }
}
