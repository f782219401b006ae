package org.harrow.write.patch;

import java.util.Optional;
import org.harrow.api.control.Crawl;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.LogEntry;

/** Rebuilds a URL's candidate from the log, so that it keeps its seed, with that seed's options and attributes. */
record Candidates(Crawl crawl) {
    private static final String SOURCE = "patch";

    Candidate of(WebUrl url, Optional<LogEntry> logged) {
        WebUrl seedUrl = logged.flatMap(entry -> WebUrl.tryParse(entry.seed())).orElse(url);
        Optional<Seed> known = crawl.seed(seedUrl);
        Seed seed = known.orElseGet(() -> Seed.of(seedUrl, SOURCE));
        // A URL that the launch never saw counts as a link, so that it does not pass for one of the seeds.
        HopPath unlogged = known.isPresent() ? HopPath.EMPTY : HopPath.EMPTY.plus(Hop.LINK);
        boolean sitemap = logged.filter(entry -> entry.has(Role.SITEMAP)).isPresent();
        return new Candidate(
                // The log leaves out a user name and password, which the seed may have.
                seed.url().toString().equals(url.toString()) ? seed.url() : url,
                logged.flatMap(entry -> WebUrl.tryParse(entry.fields().text("via"))),
                logged.map(entry -> HopPath.parse(entry.fields().text("hops"))).orElse(unlogged),
                seed,
                seed.priority(),
                sitemap ? Attributes.NONE.with(Attribute.SITEMAP, true) : Attributes.NONE);
    }
}
