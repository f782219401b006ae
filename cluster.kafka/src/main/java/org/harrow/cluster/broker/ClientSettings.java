package org.harrow.cluster.broker;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.function.IntUnaryOperator;
import org.harrow.api.settings.Settings;
import org.harrow.cluster.ClusterSettings;

/** The properties of each kind of client: the operator's, under those on which the crawl's guarantees rest. */
final class ClientSettings {
    private static final Duration LEAST_POLL_INTERVAL = Duration.ofMinutes(5);

    private final Properties given = new Properties();

    ClientSettings(Settings settings, Path jobDirectory) throws IOException {
        Optional<Path> file = settings.get(ClusterSettings.CLIENT_FILE);
        if (file.isPresent()) {
            // An editor may have begun the file with a byte order mark.
            given.load(new StringReader(
                    Files.readString(jobDirectory.resolve(file.get())).replace("\uFEFF", "")));
        }
        given.put("bootstrap.servers", settings.get(ClusterSettings.BROKERS));
        given.putIfAbsent("enable.metrics.push", "false");
    }

    Properties common() {
        Properties settings = new Properties();
        settings.putAll(given);
        return settings;
    }

    /** Sends until all replicas have a message, however long that takes. */
    Properties producer() {
        Properties settings = common();
        settings.put("acks", "all");
        settings.put("enable.idempotence", "true");
        settings.put("compression.type", "gzip");
        settings.put("delivery.timeout.ms", String.valueOf(Integer.MAX_VALUE));
        settings.put("max.block.ms", "5000");
        return settings;
    }

    Properties reader() {
        Properties settings = common();
        settings.put("enable.auto.commit", "false");
        settings.put("auto.offset.reset", "none");
        settings.put("allow.auto.create.topics", "false");
        settings.put("fetch.max.wait.ms", "200");
        settings.put("fetch.max.bytes", "4000000");
        settings.put("max.poll.records", "64");
        settings.remove("group.id");
        // Workers that share a client file would fence one another.
        settings.remove("group.instance.id");
        return settings;
    }

    /**
     * Only the classic protocol lets a client choose its session timeout, and renews the session with each commit of
     * offsets; a worker's lease on its hosts rests on both.
     */
    Properties member(String group, String worker, Duration session, IntUnaryOperator hosts) {
        Properties settings = reader();
        settings.put("group.id", group);
        settings.put("client.id", worker);
        settings.put("group.protocol", "classic");
        settings.put("partition.assignment.strategy", BalancingAssignor.class.getName());
        settings.put(BalancingAssignor.HOSTS, hosts);
        settings.put("session.timeout.ms", String.valueOf(session.toMillis()));
        // The group drops a member that has not polled for this long, which must not come before its lease ends.
        settings.put(
                "max.poll.interval.ms", String.valueOf(Math.max(session.toMillis(), LEAST_POLL_INTERVAL.toMillis())));
        settings.put("heartbeat.interval.ms", String.valueOf(Math.min(250, session.toMillis() / 12)));
        return settings;
    }
}
