package org.harrow.container.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.engine.job.YamlSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeeperTest {
    private static final Setting<Duration> PERIOD = Setting.of("bell.period", SettingType.DURATION, "1h", "");
    private static final Setting<Map<String, String>> TONES = Setting.of("bell.tones", SettingType.TEXT.map(), "", "");
    private static final Setting<String> PROGRAM =
            Setting.of("bell.program", SettingType.TEXT, "", "").privileged();
    private static final Setting<Secret> TOKEN = Setting.of("bell.token", SettingType.SECRET, "", "");
    private static final Setting<Optional<Path>> SOUND = Setting.of("bell.sound", SettingType.PATH.optional(), "", "");

    @TempDir
    Path jobs;

    private final List<String> messages = new CopyOnWriteArrayList<>();

    private static class Service implements ContainerService {
        final List<Settings> calls = new CopyOnWriteArrayList<>();
        final List<Setting<?>> declared;

        Service(Setting<?>... declared) {
            this.declared = List.of(declared);
        }

        @Override
        public List<Setting<?>> settings() {
            return declared;
        }

        @Override
        public List<String> check(Settings settings, Path jobsDirectory) {
            return settings.get(PERIOD).isZero() ? List.of("bell.period: a bell needs a rest") : List.of();
        }

        @Override
        public void configure(Settings settings, Path jobsDirectory) throws IOException {
            calls.add(settings);
        }

        Settings first() {
            await().until(() -> !calls.isEmpty());
            return calls.getFirst();
        }
    }

    @Test
    void keepsStoredValuesOverARestartAndFillsInNewDefaults() throws IOException {
        Keeper first = start(Map.of("bell.tones", "{low: 'a, b', high: c}"), new Service(TONES, TOKEN));
        set(first, "bell.token", "null");
        first.stop();

        Service newer = new Service(TONES, TOKEN, PERIOD);
        start(Map.of(), newer);

        assertThat(newer.first().get(TONES)).isEqualTo(Map.of("low", "a, b", "high", "c"));
        assertThat(newer.first().get(TOKEN).reveal(jobs)).isEqualTo("null");
        assertThat(newer.first().get(PERIOD)).hasHours(1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
                .isEqualTo("rw-------");
    }

    @Test
    void tellsOnlyTheServicesThatAChangeConcerns() {
        Service bell = new Service(PERIOD);
        Service other = new Service(TONES);
        Keeper keeper = start(Map.of(), bell, other);

        set(keeper, "bell.period", "5m");
        set(keeper, "bell.period", "5m");
        assertThat(Keeper.answers(keeper.reset("bell.period", false))).isEmpty();
        keeper.stop();

        assertThat(bell.calls.stream().map(call -> call.get(PERIOD).toMinutes()))
                .containsExactly(60L, 5L, 60L);
        assertThat(other.calls).hasSize(1);
    }

    @Test
    void refusesBadValuesAndStoresNothing() {
        Keeper keeper = start(Map.of(), new Service(PERIOD, TOKEN));

        assertThatThrownBy(() -> set(keeper, "bell.perod", "1h")).hasMessageContaining("did you mean 'bell.period'");
        assertThatThrownBy(() -> set(keeper, "bell.period", "soon")).hasMessageContaining("bell.period: 'soon'");
        assertThatThrownBy(() -> set(keeper, "bell.period", "0")).hasMessageContaining("needs a rest");
        assertThatThrownBy(() -> set(keeper, "bell.token", Secret.MASK)).hasMessageContaining("only hides");
        assertThatThrownBy(() -> start(Map.of("bell.period", "0"), new Service(PERIOD)))
                .isInstanceOf(RefusedException.class);
        assertThat(file()).doesNotExist();
        assertThat(file().getParent())
                .isDirectory()
                .satisfies(folder -> assertThat(Files.getPosixFilePermissions(folder))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------")));
    }

    @Test
    void keepsPrivilegedValuesFromTheWeb() {
        Keeper keeper =
                start(Map.of("bell.program", "ring", "bell.token", "env:T"), new Service(PROGRAM, TOKEN, SOUND));

        // The right guess at a stored value is refused like any other.
        Map.of("bell.program", "ring", "bell.token", "literal", "bell.sound", "a.wav")
                .forEach((key, value) -> assertThatThrownBy(() -> keeper.set(Map.of(key, value), true))
                        .hasMessageContaining(key + " is privileged"));
        assertThatThrownBy(() -> keeper.reset("bell.program", true)).hasMessageContaining("privileged");
        var _ = keeper.reset("bell.token", false);
        assertThatThrownBy(() -> keeper.set(Map.of("bell.token", "file:x"), true))
                .hasMessageContaining("privileged");
        var _ = keeper.set(Map.of("bell.token", "literal"), true);

        assertThat(keeper.view().values()).isEqualTo(Map.of("bell.program", "ring", "bell.token", "literal"));
    }

    @Test
    void keepsTheValuesOfAnAbsentServiceAndAnEditByHand() throws IOException {
        Keeper keeper = start(Map.of("bell.period", "2m"), new Service(PERIOD));
        Files.writeString(file(), "\uFEFFformat: 1\r\nbell.tones: {low: a}\r\n");

        set(keeper, "bell.period", "3m");
        Service late = new Service(TONES);
        var _ = keeper.join("late", late);

        assertThat(late.first().get(TONES)).isEqualTo(Map.of("low", "a"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "format: 1\nbell.period: [", "format: 2\n", "- a list", "\0\0\0"})
    void runsOnTheLastGoodValuesWhileTheStoreIsDamaged(String damage) throws IOException {
        start(Map.of("bell.period", "2m"), new Service(PERIOD)).stop();
        Files.writeString(file(), damage);

        Service bell = new Service(PERIOD);
        Keeper keeper = start(Map.of(), bell);

        assertThat(bell.first().get(PERIOD)).hasMinutes(2);
        assertThat(messages).singleElement().asString().startsWith(file() + ":");
        assertThatThrownBy(() -> set(keeper, "bell.period", "3m")).hasMessage(messages.getFirst());
        assertThat(file()).hasContent(damage);
    }

    @Test
    void holdsTheServicesIfNothingCanBeReadUntilTheStoreIsMended() throws IOException {
        Files.createDirectories(file().getParent());
        Files.writeString(file(), "format: 1\nbell: {period: 2m");
        Service bell = new Service(PERIOD, PROGRAM);
        Keeper keeper = start(Map.of("bell.program", "ring"), bell);
        assertThat(keeper.view().troubles()).singleElement().asString().contains("settings.yaml:2", "wait");

        Files.writeString(file(), "format: 1\nbell: {period: 2m}");

        assertThat(keeper.view().troubles()).isEmpty();
        assertThat(bell.first().get(PERIOD)).hasMinutes(2);
        assertThat(file()).content().contains("bell.program: ring");
    }

    @Test
    void holdsOnlyTheServiceWhoseStoredValueIsBad() throws IOException {
        Files.createDirectories(file().getParent());
        Files.writeString(file(), "format: 1\nbell.period: soon\n");
        Service bell = new Service(PERIOD);
        Service other = new Service(TONES);
        Keeper keeper = start(Map.of(), bell, other);

        assertThat(other.first().get(TONES)).isEmpty();
        await().untilAsserted(
                        () -> assertThat(messages).singleElement().asString().contains("bell.period: 'soon'"));
        set(keeper, "bell.period", "2m");
        assertThat(bell.first().get(PERIOD)).hasMinutes(2);
        assertThat(keeper.view().troubles()).isEmpty();
    }

    @Test
    void aServiceThatHangsOrFailsHoldsUpNoOtherAndGetsAnotherTry() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        Service troubled = new Service(TONES) {
            @Override
            public void configure(Settings settings, Path jobsDirectory) throws IOException {
                calls.add(settings);
                if (calls.size() == 1 && release.join()) {
                    throw new IOException("the database is down");
                }
            }
        };
        Service bell = new Service(PERIOD);
        Keeper keeper = start(Map.of(), troubled, bell);

        set(keeper, "bell.period", "2m");
        assertThat(bell.calls.getLast().get(PERIOD)).hasMinutes(2);
        release.complete(true);
        await().untilAsserted(
                        () -> assertThat(keeper.view().troubles()).containsExactly("a failed: the database is down"));

        assertThat(Keeper.answers(keeper.reset("bell.tones", false))).isEmpty();
        assertThat(troubled.calls).hasSize(2);
    }

    private Keeper start(Map<String, String> given, Service... services) {
        // Only templates need the job services.
        Keeper keeper = new Keeper(new Store(new YamlSettings(null), jobs), messages::add, _ -> {});
        for (Service service : services) {
            var _ = keeper.join("a", service);
        }
        keeper.open(given);
        keeper.start();
        return keeper;
    }

    private static void set(Keeper keeper, String key, String value) {
        keeper.set(Map.of(key, value), false).forEach(member -> member.idle().join());
    }

    private Path file() {
        return jobs.resolve(".container/settings.yaml");
    }
}
