package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.List;
import org.harrow.api.url.WebUrl;

/** What the frontier does with news of hosts, in a crawl that workers share. For engine threads. */
public record SharedQueues(Frontier frontier) {
    /** Whether queueing the URI could change anything. Whatever this frontier has seen, the host's owner has been told. */
    public boolean isNews(QueuedUri uri) {
        int known = frontier.seen.get(uri.seenKey()).claim();
        return uri.isForced() || known < Math.min(SeenSet.claimOf(uri.candidate()), SeenSet.EMBED);
    }

    public void queue(QueuedUri uri) {
        if (SeenSet.claimOf(uri.candidate()) == SeenSet.SEED) {
            var _ = frontier.addSeedRedirect(uri);
        } else {
            var _ = frontier.add(uri);
        }
    }

    public List<String> activeKeys() {
        return frontier.read(frontier.queues::activeKeys);
    }

    /** Counts a page that was captured elsewhere against its host's and its seed's budgets. */
    public void spend(WebUrl page, long seedId) {
        frontier.change(() -> {
            frontier.queues.edit(page).totals.add(HostTotals.Figure.PAGES, 1);
            var _ = frontier.seeds.update(seedId, outcome -> outcome.add(SeedOutcome.Figure.PAGES, 1));
        });
    }

    /** Leaves the URL's host alone for that long from now. */
    public void rest(WebUrl url, Duration gap) {
        if (gap.isPositive()) {
            frontier.change(() -> {
                HostQueue queue = frontier.queues.edit(url);
                queue.notBefore = Math.max(queue.notBefore, frontier.now() + gap.toMillis());
            });
        }
    }
}
