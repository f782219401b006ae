package org.harrow.rules.named;

import java.util.List;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.rules.FileKind;
import org.harrow.rules.Sites;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rules on where a URI is. Their lists are searched in turn; one of thousands belongs in a seed list, as directives. */
public final class PlaceRules {
    private static final SettingType<String> PREFIX = SettingType.scalar("URL, host or SURT prefix", Surt::prefixOf);

    private PlaceRules() {}

    /** Matches a URL under one of the prefixes. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "surt-prefixed", automatic = false, bounded = true)
    public static final class Prefixed extends AnyOf<String> {
        private record Form(String surt) {}

        public Prefixed() {
            super("surt-prefixed", "prefixes", PREFIX, "The URL must be under one of these.");
        }

        @Override
        boolean matches(Visit visit, String prefix) {
            return Surt.covers(
                    prefix,
                    visit.memo(Form.class, () -> new Form(Surt.of(visit.url()))).surt());
        }
    }

    /** Matches a URL that was found under one of the prefixes. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "via-surt-prefixed", automatic = false, bounded = true)
    public static final class ViaPrefixed extends AnyOf<String> {
        public ViaPrefixed() {
            super("via-surt-prefixed", "prefixes", PREFIX, "The page that led to the URL must be under one of these.");
        }

        @Override
        boolean matches(Visit visit, String prefix) {
            return visit.candidate()
                    .via()
                    .filter(via -> Surt.covers(prefix, Surt.of(via)))
                    .isPresent();
        }
    }

    /** Matches a URL on one of the hosts. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "on-hosts", automatic = false, bounded = true)
    public static final class OnHosts extends AnyOf<String> {
        public OnHosts() {
            super(
                    "on-hosts",
                    "hosts",
                    SettingType.scalar("host", text -> WebUrl.parseTyped(text).host()),
                    "The URL must be on one of these, on any port.");
        }

        @Override
        boolean matches(Visit visit, String host) {
            return visit.url().host().equals(host);
        }
    }

    /** Matches a URL on one of the domains. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "on-domains", automatic = false, bounded = true)
    public static final class OnDomains extends AnyOf<String> {
        public OnDomains() {
            super(
                    "on-domains",
                    "domains",
                    SettingType.scalar(
                            "domain",
                            text -> Sites.withoutWww(WebUrl.parseTyped(text).host())),
                    "The URL must be on one of these or on a subdomain. A leading www. is dropped.");
        }

        @Override
        boolean matches(Visit visit, String domain) {
            String host = visit.url().host();
            return host.equals(domain)
                    || (host.endsWith(domain) && host.charAt(host.length() - domain.length() - 1) == '.');
        }
    }

    /** Matches a URL by its file extension. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "matches-file-pattern", automatic = false, bounded = true)
    public static final class FilePattern implements Condition {
        private static final Setting<Preset> PRESET = Setting.of(
                "rules.matches-file-pattern.preset",
                SettingType.choice(Preset.class),
                "all",
                "The kind of file, known by its extension; misc is documents and Flash, and all is any of the four.");

        private enum Preset {
            ALL,
            IMAGES,
            AUDIO,
            VIDEO,
            MISC
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(PRESET);
        }

        @Override
        public boolean matches(Visit visit) {
            Preset wanted = visit.settings().get(PRESET);
            Preset actual = switch (FileKind.of(visit.url())) {
                case IMAGE -> Preset.IMAGES;
                case AUDIO -> Preset.AUDIO;
                case VIDEO -> Preset.VIDEO;
                case DOCUMENT, FLASH -> Preset.MISC;
                case PAGE_PART, OTHER -> null;
            };
            return actual != null && (wanted == Preset.ALL || wanted == actual);
        }
    }
}
