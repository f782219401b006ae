package org.harrow.cluster.wire;

import java.util.UUID;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.spi.News;

/** A forced URI gets past the seen set, so it carries an identity by which a replay can tell that it is done. */
public final class Forced {
    public static final Attribute<String> ID = Attribute.text("cluster-force", Attribute.Inheritance.NONE);

    private Forced() {}

    public static News identified(News news) {
        return news instanceof News.Found(Candidate found) && found.attributes().isSet(Attribute.FORCE_FETCH)
                ? new News.Found(found.with(ID, UUID.randomUUID().toString()))
                : news;
    }
}
