package org.harrow.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL cluster of its own, from Debian's binaries, on a free loopback port. For one thread. */
public final class PostgresServer implements AutoCloseable {
    public static final String USER = "curator";
    public static final String PASSWORD = "loopback-only-password";

    private static final Path VERSIONS = Path.of("/usr/lib/postgresql");

    /** PostgreSQL refuses to run as root. */
    private static final boolean AS_NOBODY = System.getProperty("user.name").equals("root");

    private final Path binaries;
    private final Path folder;
    private final int port;

    private PostgresServer(Path binaries, Path folder, int port) {
        this.binaries = binaries;
        this.folder = folder;
        this.port = port;
    }

    /** Whether tests should try to start one. In CI they always do, so that missing binaries fail the build. */
    public static boolean isExpected() throws IOException {
        return "true".equals(System.getenv("CI")) || findBinaries().isPresent();
    }

    /** Makes an empty cluster and starts it. */
    public static PostgresServer create() throws IOException {
        Path binaries = findBinaries()
                .orElseThrow(() -> new IOException("PostgreSQL is not in " + VERSIONS + ": apt install postgresql"));
        Path folder = Files.createTempDirectory("postgres-");
        Path passwordFile = Files.writeString(folder.resolve("password"), PASSWORD);
        if (AS_NOBODY) {
            var nobody = folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
            Files.setOwner(folder, nobody);
            Files.setOwner(passwordFile, nobody);
        }
        PostgresServer server = new PostgresServer(binaries, folder, freePort());
        server.run(
                "initdb",
                "-D",
                "data",
                "-U",
                USER,
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        server.start();
        return server;
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    public void execute(String sql) throws IOException {
        run("psql", "-X", "-h", "127.0.0.1", "-p", String.valueOf(port), "-U", USER, "-d", "postgres", "-c", sql);
    }

    /** Adds the file's lines to a table. */
    public void copy(Path file, String table) throws IOException {
        Path readable = Files.copy(file, folder.resolve("rows"));
        execute("copy " + table + " from '" + readable + "'");
        Files.delete(readable);
    }

    /** Starts it again after {@link #stop}, on the same port. */
    public void start() throws IOException {
        String options = "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off";
        run("pg_ctl", "start", "-w", "-D", "data", "-l", "server.log", "-o", options);
    }

    /** Cuts all connections at once, as an outage does. */
    public void stop() throws IOException {
        run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(folder.resolve("data/postmaster.pid"))) {
            stop();
        }
        Folders.delete(folder);
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (AS_NOBODY) {
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
        }
        command.add(binaries.resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("PGPASSWORD", PASSWORD);
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + said);
        }
    }

    private static Optional<Path> findBinaries() throws IOException {
        if (!Files.isDirectory(VERSIONS)) {
            return Optional.empty();
        }
        try (Stream<Path> versions = Files.list(VERSIONS)) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }
}
