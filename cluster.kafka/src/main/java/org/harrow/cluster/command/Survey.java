package org.harrow.cluster.command;

import java.io.IOException;
import java.util.Set;
import java.util.function.Function;
import org.harrow.api.control.Job;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.settings.Settings;
import org.harrow.cluster.ClusterSettings;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Feed;
import org.harrow.cluster.broker.Post;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;

/** A crawl as its brokers know it. No worker need be running. */
record Survey(Brokers brokers, Roster roster, int partitions, Set<String> members) {
    /** Asks the brokers that the job names. */
    static Result of(Job job, Function<Survey, Result> use) throws IOException {
        Settings settings = Settings.of(job.settings());
        if (settings.get(ClusterSettings.BROKERS).isEmpty()) {
            throw new RefusedException(
                    job.name() + " is not part of a cluster; 'harrow crawl --cluster HOST:PORT --name NAME' makes one");
        }
        return Brokers.call(settings, () -> {
            try (Brokers brokers = new Brokers(settings, job.directory());
                    Feed control = new Feed(brokers, brokers.topics().control(), 0)) {
                Roster roster = new Roster();
                control.readAll(brokers.end(brokers.topics().control(), Brokers.FIRST_CONTACT), roster::read);
                Notice.Terms terms =
                        roster.terms().orElseThrow(() -> new RefusedException("no worker has joined the crawl yet"));
                return use.apply(new Survey(brokers, roster, terms.partitions(), brokers.members()));
            }
        });
    }

    Result unexclude(String pattern) {
        if (!roster.exclusions().contains(pattern)) {
            throw new RefusedException(
                    "'" + pattern + "' was not excluded while the crawl ran; 'harrow cluster' lists what was");
        }
        try (Post post = new Post(brokers, "")) {
            var _ = post.publish(new Notice.Exclusion(pattern, false));
        }
        return Result.message(
                "'" + pattern + "' is no longer excluded. Its URLs are fetched when they are found again.");
    }

    boolean isRunning(Notice.Report worker) {
        return worker.activity() != Notice.Activity.LEFT && members.contains(worker.worker());
    }
}
