package org.harrow.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.harrow.tasks.Patience.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.harrow.api.task.Task;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.jr.ob.JSON;

class EmbeddedDatabaseTest {
    @TempDir
    Path folder;

    @Test
    void aRecordSurvivesARestartAndRunningByHandKeepsTheSchedule() {
        Probe daily = Probe.quick("daily", "every 1d");
        String next;
        try (var container = start(Map.of(), daily)) {
            container.awaitCell("daily", "result", "ok: run 1");
            next = container.cell("daily", "next-run");
        }
        try (var container = start(Map.of(), daily)) {
            container.awaitCell("daily", "state", "waiting");
            assertThat(container.cell("daily", "result")).isEqualTo("ok: run 1");

            container.timetable.runNow("daily");

            container.awaitCell("daily", "result", "ok: run 2");
            assertThat(container.cell("daily", "next-run")).isEqualTo(next);
        }
    }

    @Test
    void occurrencesMissedInDowntimeAreCaughtUpOnce() {
        Probe often = Probe.quick("often", "every 1s");
        try (var _ = start(Map.of(), often)) {
            await().until(() -> !often.begun.isEmpty());
        }
        int before = often.begun.size();
        Instant back = often.begun.getLast().due().plusMillis(3500);
        await().until(() -> Instant.now().isAfter(back));

        try (var _ = start(Map.of(), often)) {
            await().until(() -> often.begun.size() >= before + 2);
        }

        assertThat(often.begun.get(before).due()).isBefore(back);
        assertThat(often.begun.get(before + 1).due()).isAfter(back);
    }

    @Test
    void anOccurrenceThatAStopCutShortIsRunAgain() {
        Probe slow = Probe.held("slow", "every 1d");
        try (var container = start(Map.of(), slow)) {
            await().until(() -> !slow.begun.isEmpty());
            assertThatThrownBy(() -> container.timetable.runNow("slow")).hasMessage("slow is running, held by one");
        }
        slow.letGo();

        try (var container = start(Map.of(), slow)) {
            container.awaitCell("slow", "result", "ok: run 2");
        }
        assertThat(slow.begun.getLast())
                .isEqualTo(new Task.Occurrence(slow.begun.getFirst().due(), true));
    }

    @Test
    void theSettingsSayWhichTasksRunWhenAndHowManyAtOnce() {
        Probe first = Probe.held("first", "every 1d");
        Probe second = Probe.quick("second", "cron 0 0 29 2 *");
        try (var container =
                start(Map.of("tasks.enabled", List.of("fir*", "secnod"), "tasks.max-running", "1"), first, second)) {
            await().until(() -> !first.begun.isEmpty());
            assertThat(container.cell("second", "state")).isEqualTo("disabled");
            assertThat(container.remarks()).contains("'secnod', but there is no such task");

            container.configure(Map.of("tasks.schedules", Map.of("second", "every 2d"), "tasks.max-running", "1"));
            container.awaitCell("second", "state", "due");
            await().during(Duration.ofMillis(1200)).until(second.begun::isEmpty);
            first.letGo();

            container.awaitCell("second", "result", "ok: run 1");
        }
    }

    @Test
    void aTaskThatFailsLeavesOrIsMisnamedHarmsNoOther() {
        Probe leaving = Probe.held("leaving", "every 1d");
        try (var container =
                start(Map.of(), Probe.quick("failing", "every 1d"), Probe.quick("No Good", "every 1d"), leaving)) {
            container.awaitCell("failing", "result", "failed: the tape; is full");
            container.awaitConsole("failing failed: the tape");
            container.awaitConsole("its name, 'No Good', must be");
            await().until(() -> !leaving.begun.isEmpty());

            container.roster.remove(leaving);
            container.timetable.left(leaving);

            container.awaitCell("leaving", "result", "interrupted: its bundle left");
            assertThat(container.cell("leaving", "state")).isEqualTo("not here");
            container.timetable.forget("leaving");
            assertThat(container.cell("leaving", "state")).isEmpty();
        }
    }

    @Test
    void aDamagedFileIsNamedAndTriedAgain() throws IOException {
        Path file =
                Files.createDirectories(folder.resolve("one/.container/tasks")).resolve("records.mv.db");
        Files.writeString(file, "rubbish ".repeat(2000));
        List<Object> events = new CopyOnWriteArrayList<>();
        HttpServer receiver =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", exchange -> {
                    events.add(JSON.std.mapFrom(exchange.getRequestBody()).get("event"));
                    exchange.sendResponseHeaders(204, -1);
                });
        receiver.start();
        String url = "http://127.0.0.1:" + receiver.getAddress().getPort();
        try (var container = start(Map.of("tasks.webhook.url", url), Probe.quick("daily", "every 1d"))) {
            container.awaitCell("webhook", "result", "ok: delivered 1");
            assertThat(events).containsExactly("database-failed");
            container.awaitConsole("no task starts until the database " + file + " can be used: ");
            assertThat(container.timetable.list().status()).isEqualTo(1);

            Files.delete(file);

            container.awaitCell("daily", "result", "ok: run 1");
        } finally {
            receiver.stop(0);
        }
    }

    private TestContainer start(Map<String, ?> settings, Task... tasks) {
        return new TestContainer(folder, "one", settings, tasks);
    }
}
