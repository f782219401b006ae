package org.harrow.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** What an operator can set about a cluster. */
public final class ClusterSettings {
    public static final Setting<String> BROKERS = Setting.of(
                    "cluster.brokers",
                    SettingType.scalar("HOST:PORT,...", ClusterSettings::addresses),
                    "",
                    "Kafka brokers, with commas between them. The job is then one worker of the crawl that has its name.")
            .privileged();

    public static final Setting<Optional<Path>> CLIENT_FILE = Setting.of(
                    "cluster.client-file",
                    SettingType.PATH.optional(),
                    "",
                    "A properties file for Kafka's clients, with the settings for TLS and SASL.")
            .privileged();

    public static final Setting<Integer> PARTITIONS = Setting.of(
            "cluster.partitions",
            SettingType.range(1, 4096),
            "64",
            "Into how many parts the hosts are divided, which is the most workers that can fetch. The first worker decides.");

    public static final Setting<Integer> REPLICAS = Setting.of(
            "cluster.replicas",
            SettingType.range(0, 100),
            "0",
            "The replication factor of new topics. 0 is the brokers' default.");

    public static final Setting<Duration> SESSION_TIMEOUT = Setting.of(
            "cluster.session-timeout",
            SettingType.DURATION,
            "45s",
            "How long a worker may be silent before its hosts go to others. It stops fetching after half of that.");

    public static final Setting<Boolean> NEW_SCOPE = Setting.of(
            "cluster.new-scope",
            SettingType.BOOLEAN,
            "false",
            "Whether this worker's scope settings replace the crawl's, if it starts while no other worker runs.");

    /** The engine declares this one. */
    public static final Setting<String> NAME = Setting.of("name", SettingType.TEXT, "", "The crawl's name.");

    static final List<Setting<?>> ALL = List.of(BROKERS, CLIENT_FILE, PARTITIONS, REPLICAS, SESSION_TIMEOUT, NEW_SCOPE);

    private ClusterSettings() {}

    static List<String> problems(Settings settings, Path jobDirectory) {
        List<String> problems = new ArrayList<>();
        if (!settings.get(NAME).matches("[A-Za-z0-9._-]{1,200}")) {
            problems.add(
                    "name: the workers of a cluster find each other by --name, which must be letters, digits and . _ -");
        }
        Duration session = settings.get(SESSION_TIMEOUT);
        if (session.compareTo(Duration.ofSeconds(1)) < 0 || session.compareTo(Duration.ofHours(1)) > 0) {
            problems.add(SESSION_TIMEOUT + ": must be between 1s and 1h");
        }
        settings.get(CLIENT_FILE)
                .map(jobDirectory::resolve)
                .filter(file -> !Files.isRegularFile(file))
                .ifPresent(file -> problems.add(CLIENT_FILE + ": there is no file " + file));
        return problems;
    }

    private static String addresses(String text) {
        if (!text.isEmpty()
                && !Stream.of(text.split(",", -1))
                        .allMatch(address -> address.strip().matches("\\S+:\\d{1,5}"))) {
            throw new IllegalArgumentException("'" + text + "' is not HOST:PORT, as in kafka.example.org:9092");
        }
        return text;
    }
}
