package org.harrow.rules.named;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Regex;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.Surt;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rules whose regular expression must match the whole of some text about the URI, as in Heritrix. */
public final class RegexRules {
    private RegexRules() {}

    /** Matches the URL. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "matches-regex", automatic = false, bounded = true)
    public static final class Url extends WholeText {
        public Url() {
            super("matches-regex", "URL", visit -> visit.url().toString());
        }
    }

    /** Matches the hop path. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "hops-path-matches-regex", automatic = false, bounded = true)
    public static final class Hops extends WholeText {
        public Hops() {
            super(
                    "hops-path-matches-regex",
                    "hop path, such as LLE",
                    visit -> visit.candidate().hops().toString());
        }
    }

    /** Matches the name of the URI's queue. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "class-key-matches-regex", automatic = false, bounded = true)
    public static final class QueueKey extends WholeText {
        public QueueKey() {
            super(
                    "class-key-matches-regex",
                    "queue name, such as org,example,www,",
                    visit -> Surt.queueKey(visit.url()));
        }
    }

    /** Matches the status that crawl.log will have. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "fetch-status-matches-regex", automatic = false, bounded = true)
    public static final class FetchStatus extends WholeText {
        public FetchStatus() {
            super(
                    "fetch-status-matches-regex",
                    "status, as crawl.log has it",
                    visit -> Integer.toString(visit.status()));
        }
    }

    /** Matches a response's Content-Type, as it was sent or without its parameters. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "content-type-matches-regex", automatic = false, bounded = true)
    public static final class ContentType extends AnyOf<Regex> {
        public ContentType() {
            super(
                    "content-type-matches-regex",
                    "regex",
                    SettingType.REGEX,
                    "Must match the whole Content-Type of a response, with or without its parameters.");
        }

        @Override
        boolean matches(Visit visit, Regex regex) {
            return visit.capture()
                    .filter(capture -> regex.matchesWhole(capture.mediaType())
                            || capture.headers()
                                    .first("Content-Type")
                                    .filter(regex::matchesWhole)
                                    .isPresent())
                    .isPresent();
        }
    }

    /** Matches the URL against any, or all, of a list. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "matches-list-regex", automatic = false, bounded = true)
    public static final class UrlList extends AnyOf<Regex> {
        private static final Setting<Boolean> ALL = Setting.of(
                "rules.matches-list-regex.all",
                SettingType.BOOLEAN,
                "false",
                "Whether all must match, and not just one.");

        public UrlList() {
            super("matches-list-regex", "regexes", SettingType.REGEX, "Each is matched against the whole URL.");
        }

        @Override
        public List<Setting<?>> settings() {
            return Stream.concat(super.settings().stream(), Stream.of(ALL)).toList();
        }

        @Override
        public boolean matches(Visit visit) {
            return super.matches(visit)
                    && (!visit.settings().get(ALL) || values(visit).stream().allMatch(regex -> matches(visit, regex)));
        }

        @Override
        boolean matches(Visit visit, Regex regex) {
            return regex.matchesWhole(visit.url().toString());
        }
    }

    abstract static class WholeText extends AnyOf<Regex> {
        private final Function<Visit, String> text;

        WholeText(String rule, String subject, Function<Visit, String> text) {
            super(rule, "regex", SettingType.REGEX, "Must match the whole " + subject + ".");
            this.text = text;
        }

        @Override
        boolean matches(Visit visit, Regex regex) {
            return regex.matchesWhole(text.apply(visit));
        }
    }
}
