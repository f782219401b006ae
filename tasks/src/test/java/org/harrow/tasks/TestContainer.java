package org.harrow.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.tasks.Patience.await;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Result;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.api.task.Task;
import org.harrow.tasks.lease.Holder;
import org.osgi.framework.Version;

/** The tasks of a container that has no jobs. */
final class TestContainer implements AutoCloseable {
    private static final Jobs NO_JOBS = Fakes.of(Jobs.class, _ -> List.of());

    final List<String> console = new CopyOnWriteArrayList<>();
    final Roster roster = new Roster(NO_JOBS, Fakes.of(SettingsFormat.class, _ -> Map.of()));
    final Timetable timetable;

    TestContainer(Path folder, String name, Map<String, ?> settings, Task... tasks) {
        Home home = new Home(
                folder.resolve(name), new Holder(name, name), getClass().getClassLoader(), console::add);
        Stream.of(tasks).forEach(task -> roster.add(task, Version.emptyVersion));
        timetable = new Timetable(home, NO_JOBS, roster, Settings.of(settings));
        configure(settings);
    }

    void configure(Map<String, ?> settings) {
        timetable.configure(Settings.of(settings));
    }

    /** A cell of the table of tasks; "" if the task has no row. */
    String cell(String task, String column) {
        Result.Table table = (Result.Table) timetable.list().parts().getFirst();
        return table.rows().stream()
                .filter(row -> row.getFirst().equals(task))
                .map(row -> row.get(table.columns().indexOf(column)).toString())
                .findFirst()
                .orElse("");
    }

    void awaitCell(String task, String column, String expected) {
        await().untilAsserted(() -> assertThat(cell(task, column)).isEqualTo(expected));
    }

    void awaitConsole(String words) {
        await().untilAsserted(() -> assertThat(console).anyMatch(line -> line.contains(words)));
    }

    String remarks() {
        return String.valueOf(timetable.list().asMap().get("messages"));
    }

    @Override
    public void close() {
        timetable.close();
    }
}
