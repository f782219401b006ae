package org.harrow.rules.scope;

import java.util.List;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;

/** The union of what a job's seeds and directives bring. The rules of one job share it; any thread may use it. */
final class Scope {
    /** Single URLs. Unlike {@link #sites}, they do not bring their host's sitemaps.  */
    private final PrefixSet pages;

    private final PrefixSet sites;
    private final PrefixSet accepted;
    private final PrefixSet rejected;

    private Scope(JobContext job) {
        pages = new PrefixSet(job.store("scope-pages-1"));
        sites = new PrefixSet(job.store("scope-sites-1"));
        accepted = new PrefixSet(job.store("scope-accepted-1"));
        rejected = new PrefixSet(job.store("scope-rejected-1"));
    }

    static Scope of(JobContext job) {
        return job.shared(Scope.class, () -> new Scope(job));
    }

    void widen(List<String> seedPrefixes) {
        seedPrefixes.forEach(prefix -> setFor(prefix).add(prefix));
    }

    void withdraw(List<String> seedPrefixes) {
        seedPrefixes.forEach(prefix -> setFor(prefix).remove(prefix));
    }

    void direct(ScopeDirective directive) {
        (directive.accept() ? accepted : rejected).add(directive.surtPrefix());
    }

    boolean covers(WebUrl url) {
        if (!url.isHttp()) {
            return false;
        }
        String surt = Surt.of(url);
        return sites.covers(surt) || accepted.covers(surt) || pages.covers(surt);
    }

    /** Whether more than single pages of the URL's host is wanted. */
    boolean touchesHost(WebUrl url) {
        return url.isHttp() && (sites.touchesHost(Surt.of(url)) || accepted.touchesHost(Surt.of(url)));
    }

    boolean isDirectedOut(WebUrl url) {
        return !rejected.isEmpty() && url.isHttp() && rejected.covers(Surt.of(url));
    }

    private PrefixSet setFor(String prefix) {
        return prefix.charAt(prefix.length() - 1) == PrefixSet.END ? pages : sites;
    }
}
