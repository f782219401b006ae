package org.harrow.engine.job;

import java.util.List;
import org.harrow.engine.chain.Offer;
import org.harrow.engine.chain.Offers;

/** A container without plug-ins. */
final class NoOffers implements Offers {
    @Override
    public List<Offer> discover() {
        return List.of();
    }

    @Override
    public List<Offer> current() {
        return List.of();
    }

    @Override
    public Runnable follow(Runnable follower) {
        return () -> {};
    }
}
