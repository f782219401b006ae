package org.harrow.itest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** A real Kafka broker in a process of its own, on loopback, with one plain listener and one that wants TLS and a password. */
public final class KafkaBroker implements AutoCloseable {
    public static final String PASSWORD = "tines-and-discs";

    /** Outgoing connections do not use this address, so its ports stay free while the broker restarts. */
    private static final String HOST = "127.0.0.92";

    private final Path folder;
    private final int port;
    private final int guardedPort;
    private @Nullable HarrowProcess process;

    /** Starts a new broker that keeps its files in the folder. */
    public KafkaBroker(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toAbsolutePath();
        int controllerPort;
        try (ServerSocket one = freePort();
                ServerSocket two = freePort();
                ServerSocket three = freePort()) {
            port = one.getLocalPort();
            guardedPort = two.getLocalPort();
            controllerPort = three.getLocalPort();
        }
        Certificates.writeKeyStore(keyStore(), "ip:" + HOST);
        Files.write(
                folder.resolve("server.properties"),
                List.of(
                        "process.roles=broker,controller",
                        "node.id=1",
                        "controller.quorum.voters=1@" + HOST + ":" + controllerPort,
                        "controller.listener.names=CONTROLLER",
                        "listeners=PLAINTEXT://" + address() + ",SASL_SSL://" + guardedAddress() + ",CONTROLLER://"
                                + HOST + ":" + controllerPort,
                        "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
                        "sasl.enabled.mechanisms=PLAIN",
                        "listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_harrow=\""
                                + PASSWORD + "\";",
                        "ssl.keystore.type=PKCS12",
                        "ssl.keystore.location=" + keyStore(),
                        "ssl.keystore.password=" + Certificates.PASSWORD,
                        "broker.heartbeat.interval.ms=200",
                        "num.network.threads=1",
                        "num.io.threads=4",
                        "log.dirs=" + data(),
                        "log.index.size.max.bytes=65536",
                        "log.cleaner.dedupe.buffer.size=2097152",
                        "offsets.topic.replication.factor=1",
                        "offsets.topic.num.partitions=1",
                        "group.initial.rebalance.delay.ms=0",
                        "group.min.session.timeout.ms=1000",
                        "auto.create.topics.enable=false"));
        start();
    }

    public String address() {
        return HOST + ":" + port;
    }

    public String guardedAddress() {
        return HOST + ":" + guardedPort;
    }

    /** The properties that a client needs for {@link #guardedAddress}, with this password. */
    public String login(String password) {
        return """
                security.protocol=SASL_SSL
                ssl.truststore.type=PKCS12
                ssl.truststore.location=%s
                ssl.truststore.password=%s
                sasl.mechanism=PLAIN
                sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="harrow" password="%s";
                """.formatted(keyStore(), Certificates.PASSWORD, password);
    }

    /** Holds a folder for each partition, named {@code TOPIC-NUMBER}. */
    public Path data() {
        return folder.resolve("data");
    }

    /** Starts it again, on the same ports and files. Does nothing if it runs. */
    public void start() throws IOException {
        if (process == null) {
            HarrowProcess starting = launch();
            process = starting;
            try {
                starting.await("the broker answering", this::answers);
            } catch (AssertionError e) {
                close();
                throw e;
            }
        }
    }

    /** Shuts it down in good order. */
    public void stop() throws IOException {
        HarrowProcess running = requireNonNull(process);
        running.signal("TERM");
        running.awaitExit();
        process = null;
    }

    @Override
    public void close() {
        if (process != null) {
            process.close();
        }
    }

    /** Its port is open from early on, but it answers only once it has joined its controller. */
    private boolean answers() throws InterruptedException {
        Admin admin = Admin.create(Map.of(
                "bootstrap.servers",
                address(),
                "reconnect.backoff.max.ms",
                100,
                "request.timeout.ms",
                1000,
                "default.api.timeout.ms",
                1000));
        try {
            return !admin.describeCluster().nodes().get().isEmpty();
        } catch (ExecutionException _) {
            return false;
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    /** The broker lives for a minute or so, and most of its work is loading classes. */
    private HarrowProcess launch() throws IOException {
        return HarrowProcess.in(folder)
                .script(Path.of(System.getProperty("java.home"), "bin", "java"))
                .start(
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:-BytecodeVerificationRemote",
                        "-Xms256m",
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName());
    }

    private Path keyStore() {
        return folder.resolve("broker.p12");
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 0, InetAddress.ofLiteral(HOST));
    }

    /** Formats the broker's storage if it is new and runs the broker, in one JVM. */
    static final class Main {
        private Main() {}

        public static void main(String[] none) {
            String[] format = {"format", "-g", "-t", "harrowharrowharrowharQ", "-c", "server.properties"};
            System.out.println("Formatting ended with " + StorageTool.execute(format, System.out));
            Kafka.main(new String[] {"server.properties"});
        }
    }
}
