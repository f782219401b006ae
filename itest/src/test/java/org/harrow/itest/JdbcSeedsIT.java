package org.harrow.itest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import org.harrow.testkit.internal.Folders;
import org.harrow.testkit.internal.PostgresServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSeedsIT {
    @TempDir
    Path folder;

    @AutoClose
    Site site;

    private Path job;

    @BeforeEach
    void serve() throws IOException {
        site = Site.plain().page("/1/", "child").page("/1/child").page("/2/");
        job = Files.createDirectories(folder.resolve("job"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:sqlite:", "jdbc:h2:"})
    void crawlsTheRowsOfADatabaseFile(String scheme) throws Exception {
        fill(scheme);
        configure("url: '" + scheme + "sites', query: 'select site_id, url from sites'");

        crawl().expectExit(0);

        assertThat(Archive.of(job).records("metadata"))
                .anyMatch(record -> record.url().equals(site.url("/1/child"))
                        && record.text().contains("site_id"));
    }

    @Test
    void aWrongQueryStopsTheBuild() throws Exception {
        fill("jdbc:sqlite:");
        configure("url: 'jdbc:sqlite:sites', query: 'select url from sights'");

        assertThat(crawl().expectExit(2).console()).contains("seeds.jdbc.query", "no such table: sights");
    }

    @Test
    void anotherDriverIsAJarInThePluginsFolder() throws Exception {
        fill("jdbc:sqlite:");
        configure("url: 'jdbc:other:" + job.resolve("sites") + "', query: 'select url from sites'");
        assertThat(crawl().expectExit(2).console()).contains("plug-ins folder");

        writePlainDriverJar(Files.createDirectories(folder.resolve("plugins")));
        crawl().expectExit(0);

        assertThat(site.requested()).contains("/1/child");
    }

    @Test
    void pollsPostgresThroughAnOutageAndShowsNoPassword() throws Exception {
        assumeTrue(PostgresServer.isExpected(), "PostgreSQL is not installed");
        try (PostgresServer server = PostgresServer.create()) {
            server.execute(table());
            String url = server.jdbcUrl() + "?user=" + PostgresServer.USER + "&password=" + PostgresServer.PASSWORD;
            configure("url: '" + url + "', query: 'select * from sites', poll: 200ms, cursor: site_id");
            try (HarrowProcess harrow = HarrowProcess.warm(folder)
                    .start("crawl", "--out", "job", "--delay", "0", "--set", "frontier.wait-for-seeds=true")) {
                harrow.await("the first row's pages", () -> site.requested().contains("/1/child"));
                server.stop();
                harrow.awaitConsole("out of reach");
                server.start();
                server.execute("insert into sites values (2, '" + site.url("/2/") + "')");
                harrow.await("the new row's page", () -> site.requested().contains("/2/"));
                harrow.signal("INT");
                assertThat(harrow.expectExit(130).console()).doesNotContain(PostgresServer.PASSWORD);
            }
        }
        Files.delete(job.resolve("job.yaml"));
        for (Path file : Folders.files(job)) {
            assertThat(Files.readString(file, ISO_8859_1).contains(PostgresServer.PASSWORD))
                    .as("a password in %s", file)
                    .isFalse();
        }
        assertThat(Archive.of(job).records()).noneMatch(record -> record.text().contains(PostgresServer.PASSWORD));
    }

    /** SQLite's driver under another scheme, with no OSGi headers. */
    private void writePlainDriverJar(Path plugins) throws Exception {
        Path sqlite = Path.of(Class.forName("org.sqlite.JDBC")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path bundle = Files.write(
                folder.resolve("compiled.jar"),
                new PluginJar("other", "1.0.0")
                        .against(sqlite)
                        .type("Driver", """
                        public class Driver extends org.sqlite.JDBC {
                            public boolean acceptsURL(String url) { return url.startsWith("jdbc:other:"); }
                            public java.sql.Connection connect(String url, java.util.Properties info) throws java.sql.SQLException {
                                info.setProperty("open_mode", "1");
                                return super.connect(url.replace(":other:", ":sqlite:"), info);
                            }
                        }
                        """)
                        .with("-includeresource", "@" + sqlite + "!/org/*")
                        .with("-fixupmessages", ".*")
                        .build(folder));
        try (var in = new JarInputStream(Files.newInputStream(bundle));
                var out = new JarOutputStream(Files.newOutputStream(plugins.resolve("other-driver.jar")))) {
            for (JarEntry entry = in.getNextJarEntry(); entry != null; entry = in.getNextJarEntry()) {
                out.putNextEntry(new JarEntry(entry.getName()));
                in.transferTo(out);
            }
            out.putNextEntry(new JarEntry("META-INF/services/java.sql.Driver"));
            out.write("other.Driver # the only one\n".getBytes(ISO_8859_1));
        }
    }

    private void fill(String scheme) throws Exception {
        try (var connection = DriverManager.getConnection(scheme + job.resolve("sites"));
                var statement = connection.createStatement()) {
            statement.executeUpdate(table());
        }
    }

    private String table() {
        return "create table sites (site_id int, url varchar(99)); insert into sites values (1, '" + site.url("/1/")
                + "')";
    }

    private void configure(String jdbc) throws IOException {
        Files.writeString(job.resolve("job.yaml"), "seeds: {jdbc: {" + jdbc + "}}\nwarc: {attributes: [site_id]}\n");
    }

    private HarrowProcess crawl() throws IOException {
        return HarrowProcess.warm(folder).run("crawl", "--out", "job", "--delay", "0");
    }
}
