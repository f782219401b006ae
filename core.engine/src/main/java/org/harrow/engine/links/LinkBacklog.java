package org.harrow.engine.links;

import java.util.function.BooleanSupplier;
import java.util.stream.Gatherers;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.chain.Chains;
import org.harrow.engine.frontier.Shelf;
import org.harrow.engine.state.CrawlState;

/** Judges the links that the {@link LinkRouter} has shelved, once their time has come. For one engine thread at a time. */
public record LinkBacklog(CrawlState state, ChainKeeper keeper, LinkRouter router) {
    private static final int BATCH = 256;

    public boolean isDue() {
        return !router.isLoading() && router.postponed.size() > 0;
    }

    /** Works until the shelf is empty, seeds are loading again, or {@code goOn} turns false. */
    public void judgePostponed(BooleanSupplier goOn, Runnable progress) {
        router.postponed
                .items()
                .gather(Gatherers.windowFixed(BATCH))
                .takeWhile(_ -> goOn.getAsBoolean() && !router.isLoading())
                .forEach(batch -> {
                    keeper.enter(chains -> batch.forEach(item -> judge(chains, item)));
                    state.commitIfLarge();
                    progress.run();
                });
    }

    /** Gives the links on which a rule failed another chance. */
    public void reopenUndecided() {
        router.undecided.items().forEach(item -> {
            state.atomically(() -> {
                if (router.undecided.remove(item)) {
                    router.postponed.add(item.uri());
                }
            });
            state.commitIfLarge();
        });
    }

    private void judge(Chains chains, Shelf.Item item) {
        Routing routing = new Routing();
        router.judge(chains, item.uri().candidate(), routing);
        state.atomically(() -> {
            if (!chains.isOutdated() && router.postponed.remove(item)) {
                router.apply(chains, routing, item.uri().seedId());
            }
        });
    }
}
