package org.harrow.rules.canonical;

import java.util.regex.Pattern;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.Extension;
import org.harrow.api.settings.Settings;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Drops ColdFusion's session parameters. Without a CFTOKEN, a {@code cfid} may be any id, and stays. */
@Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "strip-session-cfids", before = "fix-query", bounded = true)
public final class ColdFusionIds implements Canonicalizer {
    private static final Pattern SESSION = Pattern.compile("(?i)cf(?:id|token)=.*");

    @Override
    public String canonicalize(String url, Settings settings) {
        return url.contains("CFTOKEN=") || url.contains("cftoken=") ? Queries.without(url, SESSION) : url;
    }
}
