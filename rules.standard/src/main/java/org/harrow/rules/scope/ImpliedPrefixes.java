package org.harrow.rules.scope;

import java.util.List;
import java.util.regex.Pattern;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;
import org.harrow.rules.Sites;

/** The SURT prefixes that a seed, or the target of its redirect, brings into the scope. */
final class ImpliedPrefixes {
    private static final Pattern FRONT_PAGE = Pattern.compile("(?i)(?:index|default|home|main|start|welcome)\\..*");

    private ImpliedPrefixes() {}

    static List<String> ofSeed(WebUrl seed, ScopeType type) {
        if (!seed.isHttp()) {
            return List.of();
        }
        return List.of(
                switch (type) {
                    case PAGE -> Surt.of(seed) + PrefixSet.END;
                    case PREFIX -> host(seed) + folder(seed);
                    case HOST -> host(seed) + "/";
                    // The operator may ask for all of gov.uk, but has not done so by naming www.gov.uk.
                    case DOMAIN -> domain(seed, !seed.host().startsWith("www."));
                });
    }

    /** The site chose the target, not the operator, so it must not bring in a platform's other tenants. */
    static List<String> ofRedirect(WebUrl seed, WebUrl target, ScopeType type) {
        if (type == ScopeType.PAGE || !target.isHttp()) {
            return ofSeed(target, type);
        }
        String name = target.path().substring(folder(target).length());
        boolean frontPage = name.isEmpty() || FRONT_PAGE.matcher(name).matches();
        boolean sameSite = isSameSite(seed, target);
        if (type == ScopeType.DOMAIN
                && (sameSite || (frontPage && folder(target).equals("/")))) {
            return List.of(domain(target, false));
        }
        if (sameSite && (type == ScopeType.HOST || !climbs(seed, target))) {
            return ofSeed(target, type);
        }
        if (frontPage) {
            return ofSeed(target, ScopeType.PREFIX);
        }
        // In profile.php?id=7 the query names the tenant; in /our-club?from=old-site it does not.
        if (name.contains(".") && target.query().isPresent()) {
            return ofSeed(target, ScopeType.PAGE);
        }
        String path = host(target) + target.path();
        return List.of(path + PrefixSet.END, path + "?", path + "/");
    }

    /** A subdomain is the seed's own, but a parent or a sibling may be the platform's. */
    private static boolean isSameSite(WebUrl seed, WebUrl target) {
        String site = Sites.withoutWww(seed.host());
        if (seed.scheme().equals(target.scheme()) && seed.port() != target.port()) {
            return false;
        }
        return site.equals(Sites.withoutWww(target.host()))
                || (target.host().endsWith("." + site) && !Sites.isPublicSuffix(site));
    }

    /** Whether the target's folder lies above the seed's, as when /our-club/ leads to /our-club or to /login. */
    private static boolean climbs(WebUrl seed, WebUrl target) {
        return folder(seed).startsWith(folder(target)) && !folder(seed).equals(folder(target));
    }

    private static String domain(WebUrl url, boolean mayBePublicSuffix) {
        String name = Sites.withoutWww(url.host());
        return url.hasIpHost() || name.isEmpty() || (!mayBePublicSuffix && Sites.isPublicSuffix(name))
                ? host(url) + "/"
                : openHost(url, name.length() < url.host().length());
    }

    private static String openHost(WebUrl url, boolean dropWww) {
        String host = host(url);
        return host.substring(0, host.lastIndexOf(',') + 1 - (dropWww ? "www,".length() : 0));
    }

    private static String host(WebUrl url) {
        String surt = Surt.of(url);
        return surt.substring(0, surt.indexOf(')') + 1);
    }

    private static String folder(WebUrl url) {
        String path = url.path();
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
