package org.harrow.rules.canonical;

import java.util.Locale;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.Extension;
import org.harrow.api.settings.Settings;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Canonicalizers that a job has to name, because on some sites they take different pages for one. */
public final class Foldings {
    private Foldings() {}

    /** Finds a host's first label in a URL that is no front page, with the scheme as its group. */
    private static Pattern firstLabel(String label) {
        return Pattern.compile("^(https?://)" + label + "\\.(?=[^/]*/.)");
    }

    /** Folds the case of path and query. */
    @Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "lowercase", automatic = false, bounded = true)
    public static final class Lowercase implements Canonicalizer {
        @Override
        public String canonicalize(String url, Settings settings) {
            return url.toLowerCase(Locale.ROOT);
        }
    }

    /** Drops {@code www.}, except on a front page, where one form often redirects to the other. */
    @Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "strip-www", automatic = false, bounded = true)
    public static final class Www implements Canonicalizer {
        private static final Pattern WWW = firstLabel("www");

        @Override
        public String canonicalize(String url, Settings settings) {
            return WWW.matcher(url).replaceFirst("$1");
        }
    }

    /** Like {@link Www}, but also for {@code www2.} and its like. */
    @Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "strip-www-n", automatic = false, bounded = true)
    public static final class NumberedWww implements Canonicalizer {
        private static final Pattern WWW = firstLabel("www\\d*");

        @Override
        public String canonicalize(String url, Settings settings) {
            return WWW.matcher(url).replaceFirst("$1");
        }
    }

    /** Folds each run of slashes in the path into one. */
    @Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "strip-extra-slashes", automatic = false, bounded = true)
    public static final class ExtraSlashes implements Canonicalizer {
        private static final Pattern SLASHES = Pattern.compile("(^https?://|\\?.*)|(/)/+");

        @Override
        public String canonicalize(String url, Settings settings) {
            return SLASHES.matcher(url).replaceAll("$1$2");
        }
    }
}
