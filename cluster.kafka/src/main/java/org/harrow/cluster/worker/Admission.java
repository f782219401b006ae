package org.harrow.cluster.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.cluster.ClusterSettings;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Feed;
import org.harrow.cluster.broker.Post;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;

/** Lets a worker into a crawl, which it founds if it is the first, or refuses it. For the thread that starts the job. */
record Admission(JobContext job, Brokers brokers, Post post, Feed control, Roster roster) {
    private static final String STORE = "cluster-identity-1";

    /** This launch's name among the workers: its folder's, to recognize it by, and 40 random bits. */
    static String workerName(JobContext job) {
        return remembered(job, "worker", () -> {
            String folder = String.valueOf(job.jobDirectory().getFileName()).replaceAll("[^A-Za-z0-9]", "");
            String random = HexFormat.of().toHexDigits(new SecureRandom().nextLong(), 10);
            return (folder.isEmpty() ? "worker" : folder.substring(0, Math.min(folder.length(), 20))) + "-" + random;
        });
    }

    /** Returns if the worker meets the terms of the crawl. */
    void admit(int partitions) {
        Map<String, String> scope = job.share().scopeSettings();
        catchUp();
        if (roster.terms().isEmpty()) {
            publish(new Notice.Terms(UUID.randomUUID().toString(), partitions, scope, false));
        }
        Notice.Terms terms = roster.terms().orElseThrow();
        String crawl = brokers.topics().crawl();
        if (!terms.scope().equals(scope)) {
            if (!job.settings().get(ClusterSettings.NEW_SCOPE)
                    || !brokers.members().isEmpty()) {
                throw new RefusedException(
                        "this worker's scope differs from that of the crawl " + crawl + ": "
                                + differences(scope, terms.scope())
                                + ". To change the crawl's scope, stop all workers and start the first with --set cluster.new-scope=true");
            }
            publish(new Notice.Terms(terms.crawl(), terms.partitions(), scope, true));
            job.alert("this worker has replaced the crawl's scope (" + ClusterSettings.NEW_SCOPE + "): "
                    + differences(scope, terms.scope()));
        }
        if (!remembered(job, "crawl", terms::crawl).equals(terms.crawl())) {
            throw new RefusedException("this launch belongs to another crawl than the " + crawl
                    + " on these brokers; join with --new or another folder");
        } else if (partitions != terms.partitions()) {
            throw new RefusedException("the crawl " + crawl + " began with " + terms.partitions()
                    + " partitions, but its topics now have " + partitions);
        }
    }

    /** Returns when the notice has been read back, and so all before it. */
    void publish(Notice notice) {
        control.readAll(post.publish(notice) + 1, roster::read);
    }

    private void catchUp() {
        control.readAll(brokers.end(brokers.topics().control(), Brokers.FIRST_CONTACT), roster::read);
    }

    private static String differences(Map<String, String> own, Map<String, String> agreed) {
        return Stream.concat(own.keySet().stream(), agreed.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(own.get(key), agreed.get(key)))
                .map(key -> key + " is " + own.getOrDefault(key, "the default") + " here and "
                        + agreed.getOrDefault(key, "the default") + " there")
                .collect(Collectors.joining("; "));
    }

    private static String remembered(JobContext job, String key, Supplier<String> first) {
        Store store = job.store(STORE);
        return store.get(key).map(bytes -> new String(bytes, UTF_8)).orElseGet(() -> {
            String value = first.get();
            store.put(key, value.getBytes(UTF_8));
            return value;
        });
    }
}
