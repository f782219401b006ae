package org.harrow.cluster.worker;

import java.time.Duration;
import java.util.Set;
import java.util.function.Predicate;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.spi.CrawlShare;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Topics;

/**
 * A worker's place in a crawl, fixed when it joins.
 *
 * @param worker its name
 * @param session how long it may be silent before its hosts go to others
 */
record Membership(JobContext job, Brokers brokers, String worker, int partitions, Duration session) {
    CrawlShare share() {
        return job.share();
    }

    Topics topics() {
        return brokers.topics();
    }

    /** How long one request or step may take, so that a few of them fit into a lease. */
    Duration patience() {
        return session.dividedBy(6);
    }

    int partitionOf(String queueKey) {
        return Topics.partitionOf(queueKey, partitions);
    }

    /** Picks the queue keys of the hosts in these partitions. */
    Predicate<String> hostsOf(Set<Integer> numbers) {
        return queueKey -> numbers.contains(partitionOf(queueKey));
    }
}
