package org.harrow.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.harrow.tasks.Patience.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.tasks.database.DatabaseSettings;
import org.harrow.testkit.internal.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedDatabaseTest {
    private static PostgresServer server;

    private final Map<String, Object> settings = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void emptyDatabase() throws IOException {
        assumeTrue(PostgresServer.isExpected(), "PostgreSQL is not installed");
        if (server == null) {
            server = PostgresServer.create();
        }
        server.execute("drop table if exists harrow_tasks, harrow_tasks_schema");
        settings.put("tasks.database.url", server.jdbcUrl());
        settings.put("tasks.database.user", PostgresServer.USER);
        settings.put("tasks.database.password", PostgresServer.PASSWORD);
    }

    @AfterAll
    static void stopServer() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void eachContainerRunsOnlyWhatItHasAndItsOwnLocalTasks() {
        Probe shared = Probe.quick("shared", "every 1d");
        Probe local = Probe.quick("local", "every 1d");
        try (var one = new TestContainer(folder, "one", settings, shared, local);
                var two = new TestContainer(folder, "two", settings, shared, local, Probe.quick("rare", "every 1d"))) {
            one.awaitCell("rare", "result", "ok: run 1");
            one.awaitCell("local", "holder", "one");
            two.awaitCell("local", "holder", "two");
            two.awaitCell("shared", "result", "ok: run 1");

            assertThat(one.cell("rare", "holder")).isEqualTo("two");
            assertThat(one.cell("rare", "state")).isEqualTo("not here");
            assertThat(shared.begun).hasSize(1);
            assertThat(one.console).isEmpty();
            assertThat(two.console).isEmpty();
        }
    }

    @Test
    void ofTwoSchedulesTheLaterCountsAndTheOtherContainerSaysSo() {
        try (var one = new TestContainer(folder, "one", settings, Probe.quick("leap", "cron 0 1 29 2 *"))) {
            one.awaitCell("leap", "state", "waiting");
            try (var _ = new TestContainer(folder, "two", settings, Probe.quick("leap", "cron 0 2 29 2 *"))) {
                one.awaitCell("leap", "schedule", "cron 0 2 29 2 *");
                assertThat(one.remarks()).contains("leap has the schedule 'cron 0 1 29 2 *' here");
            }
        }
    }

    @Test
    void aWrongPasswordAndAnotherSchemaAreNamedAndTriedAgain() throws IOException {
        server.execute("create table harrow_tasks_schema as select 2 as version");
        Path password = Files.writeString(folder.resolve("password"), "hunter2");
        settings.put("tasks.database.password", "file:" + password);
        try (var container = new TestContainer(folder, "one", settings, Probe.quick("daily", "every 1d"))) {
            container.awaitConsole("password authentication failed");
            Files.writeString(password, PostgresServer.PASSWORD);
            container.timetable.arrived();
            container.awaitConsole("its tables have version 2, and this Harrow needs version 1");
            server.execute("drop table harrow_tasks_schema");
            container.timetable.arrived();

            container.awaitCell("daily", "result", "ok: run 1");
            assertThat(container.console).noneMatch(line -> line.contains("hunter2"));
        }
    }

    @Test
    void inAnOutageATaskIsStoppedBeforeItsLeaseEndsAndOneThatFinishedIsNotRepeated() throws IOException {
        settings.put("tasks.lease", "4s");
        Probe finishing = Probe.held("finishing", "every 1d");
        Probe lasting = Probe.held("lasting", "every 1d");
        try (var container = new TestContainer(folder, "one", settings, finishing, lasting)) {
            await().until(() -> !finishing.begun.isEmpty() && !lasting.begun.isEmpty());

            server.stop();
            try {
                finishing.letGo();
                await().until(() -> lasting.interruptions.get() > 0);
                container.awaitConsole("no task starts until the database " + server.jdbcUrl());
                lasting.letGo();
            } finally {
                server.start();
            }

            container.awaitCell("lasting", "result", "ok: run 2");
            container.awaitCell("finishing", "result", "ok: run 1");
            assertThat(lasting.begun.getLast().takenOver()).isTrue();
        }
    }

    @Test
    void onlyAWellFormedUrlIsTaken() {
        String standby = "jdbc:postgresql://db-1.invalid:5432,[::1]/harrow?currentSchema=news";
        assertThat(DatabaseSettings.ALL.getFirst().parse(" " + standby)).isEqualTo(Optional.of(standby));
        for (String url : List.of("jdbc:postgresql://h:port/d", "postgres://h/d", "jdbc:h2:mem:")) {
            assertThatThrownBy(() -> DatabaseSettings.ALL.getFirst().parse(url)).hasMessageContaining("HOST:PORT/NAME");
        }
    }

    @Test
    void aPasswordInTheUrlIsRefusedAndNotRepeated() {
        for (String url : List.of("jdbc:postgresql://h/d?password=hunter2", "jdbc:postgresql://u:hunter2@h/d")) {
            assertThatThrownBy(() -> DatabaseSettings.ALL.getFirst().parse(url))
                    .hasMessageContaining("tasks.database.password")
                    .hasMessageNotContaining("hunter2");
        }
    }
}
