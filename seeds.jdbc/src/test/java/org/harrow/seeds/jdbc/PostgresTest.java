package org.harrow.seeds.jdbc;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.plugin.SeedSink;
import org.harrow.testkit.internal.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PostgresTest extends DatabaseContract {
    private static PostgresServer server;

    @Override
    void configure() throws IOException {
        assumeTrue(PostgresServer.isExpected(), "PostgreSQL is not installed");
        if (server == null) {
            server = PostgresServer.create();
        }
        Files.writeString(folder.resolve("password"), PostgresServer.PASSWORD + "\n");
        job.set("seeds.jdbc.url", server.jdbcUrl())
                .set("seeds.jdbc.user", PostgresServer.USER)
                .set("seeds.jdbc.password", "file:password");
    }

    @AfterAll
    static void stopServer() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    @Override
    void execute(String sql) throws IOException {
        server.execute(sql);
    }

    @Test
    void aWrongPasswordIsAProblemAndIsNotShown() {
        job.set("seeds.jdbc.url", server.jdbcUrl() + "?password=hunter2");
        assertThat(check())
                .singleElement()
                .asString()
                .contains("authentication failed")
                .doesNotContain("hunter2");
        job.set("seeds.jdbc.url", "jdbc:postgresql://127.0.0.1:port/x?password=hunter2");
        assertThat(check()).singleElement().asString().doesNotContain("hunter2");
        job.set("seeds.jdbc.password", "env:HARROW_NO_SUCH_VARIABLE");
        assertThat(check()).singleElement().asString().startsWith("seeds.jdbc.password: ");
    }

    @Test
    void aFaultOfTheLoginNamesItsSetting() {
        job.set("seeds.jdbc.password", "$PASSWORD");
        assertThat(check())
                .singleElement()
                .asString()
                .startsWith("seeds.jdbc.password: ")
                .contains("env:NAME");
        job.set("seeds.jdbc.user", "");
        assertThat(check()).singleElement().asString().startsWith("seeds.jdbc.user: it is not set");
        for (String start : List.of("postgres://", "jdbc:postgres://", "jdbc:postgresql://curator:hunter2@")) {
            job.set("seeds.jdbc.url", start + "127.0.0.1/sites");
            assertThat(check()).singleElement().asString().startsWith("seeds.jdbc.url: write it as jdbc:postgresql://");
        }
    }

    @Test
    void anOutageWhileLoadingLosesNoRow() throws Exception {
        job.set("seeds.jdbc.query", "select 'h' || id || '.example' as url, id from generate_series(1, 30000) id")
                .set("seeds.jdbc.cursor", "id");
        AtomicInteger added = new AtomicInteger();
        SeedSink sink = (SeedSink) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SeedSink.class}, (_, method, arguments) -> {
                    if (method.getName().equals("add") && added.incrementAndGet() == 12_000) {
                        server.stop();
                    }
                    return method.invoke(job.seeds(), arguments);
                });
        FutureTask<?> loading = announce(sink);
        await().until(() -> !job.alerts().isEmpty());
        assertThat(added).as("rows are streamed").hasValueLessThan(30_000);
        server.start();
        loading.get(1, MINUTES);

        assertThat(Set.copyOf(hosts())).hasSize(30_000);
        assertThat(added).as("the retry starts at the bookmark").hasValueLessThan(40_000);
        assertThat(job.alerts().getFirst()).contains("out of reach");
        assertThat(job.alerts().getLast()).contains("has been read again");
    }

    @Test
    void pollingGoesOnAfterAnOutage() throws Exception {
        assertThatPollsFindNewRows();
        server.stop();
        await().until(() -> !job.alerts().isEmpty());
        server.start();
        execute("insert into sites (id, url) values (4, 'd.example')");
        await().until(() -> hosts().contains("d.example"));
    }

    @Test
    void aStopDoesNotWaitForTheDatabase() throws Exception {
        job.set("seeds.jdbc.password", "wrong");
        FutureTask<?> loading = announce(job.seeds());
        await().until(() -> !job.alerts().isEmpty());
        job.close();
        assertThatThrownBy(() -> loading.get(1, MINUTES)).hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void aQueryThatFailsOnALaterRowIsNotRetried() {
        job.set("seeds.jdbc.query", "select 'a.example/' || 1 / (3 - id) from generate_series(1, 5) id");
        assertThatThrownBy(this::load).hasMessageContaining("seeds.jdbc.query: ERROR: division by zero");
    }

    private FutureTask<?> announce(SeedSink sink) throws IOException {
        job.start(module);
        FutureTask<?> loading = new FutureTask<>(() -> {
            module.announce(sink);
            return null;
        });
        Thread.ofPlatform().daemon().start(loading);
        return loading;
    }
}
