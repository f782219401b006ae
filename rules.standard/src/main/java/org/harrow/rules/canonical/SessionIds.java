package org.harrow.rules.canonical;

import java.util.regex.Pattern;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.Extension;
import org.harrow.api.settings.Settings;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Drops the session ids of Java, PHP and ASP sites, which make every page new to every visitor. */
@Component(service = Canonicalizer.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "strip-session-ids", before = "fix-query", bounded = true)
public final class SessionIds implements Canonicalizer {
    private static final String SERVLET = "jsessionid=[0-9a-z][0-9a-z._!:+-]{15,200}";
    private static final Pattern IN_PATH = Pattern.compile("(?i);" + SERVLET + "(?=[;?/]|$)");
    private static final Pattern IN_QUERY = Pattern.compile(
            "(?i)" + SERVLET + "|phpsessid=[0-9a-z,-]{22,256}|sid=[0-9a-z]{32}|aspsessionid[a-z]{8}=[a-z]{24}");

    @Override
    public String canonicalize(String url, Settings settings) {
        if (url.indexOf('=') < 0) {
            return url;
        }
        String bare = url.indexOf(';') < 0 ? url : IN_PATH.matcher(url).replaceAll("");
        return Queries.without(bare, IN_QUERY);
    }
}
