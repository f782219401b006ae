package org.harrow.rules;

import java.util.Optional;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;

/** Makes candidates for tests. */
public final class Candidates {
    private Candidates() {}

    public static Seed seed(String url) {
        return Seed.of(WebUrl.parse(url), "test");
    }

    /** A URL that {@code via} led to, at the end of these hops. */
    public static Candidate found(String url, String hops, String via) {
        return new Candidate(
                WebUrl.parse(url), Optional.of(WebUrl.parse(via)), HopPath.parse(hops), seed(via), 0, Attributes.NONE);
    }
}
