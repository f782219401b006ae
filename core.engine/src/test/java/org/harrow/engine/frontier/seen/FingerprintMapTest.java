package org.harrow.engine.frontier.seen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Keys;
import org.harrow.engine.state.StateFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FingerprintMapTest {
    private static final int KEYS = 8000;

    @TempDir
    Path folder;

    /** Memory is a fraction of the keys, and differs after each crash, so merges, snapshots and replays meet in every way. */
    @Test
    void agreesWithAMapAcrossMergesAndCrashes() throws IOException {
        Random random = new Random(11);
        Map<String, Long> committed = Map.of();
        for (int life = 0; life < 16; life++) {
            try (CrawlState state = new CrawlState(new StateFolder(folder.resolve("state")), folder, _ -> {})) {
                FingerprintMap lookUps = FingerprintMap.forLookUps(state, "test");
                for (int key = 0; key < KEYS; key++) {
                    assertThat(lookUps.get("key" + key)).isEqualTo(committed.getOrDefault("key" + key, 0L));
                }
                FingerprintMap map = FingerprintMap.open(state, "test", random.nextInt(200, 4000));
                Map<String, Long> model = new HashMap<>(committed);
                for (int key = 0; key < KEYS; key++) {
                    assertThat(map.get("key" + key)).isEqualTo(model.getOrDefault("key" + key, 0L));
                }
                for (int batch = random.nextInt(1, 8); batch > 0; batch--) {
                    state.atomically(() -> change(map, model, random));
                    if (random.nextInt(3) == 0) {
                        map.snapshot();
                    }
                    if (batch > 1) {
                        state.commit();
                        committed = Map.copyOf(model);
                    }
                }
            }
        }
        assertThat(committed).hasSizeGreaterThan(KEYS / 2);
    }

    @Test
    void aSnapshotLeavesNoLogToRead() throws IOException {
        try (CrawlState state = new CrawlState(new StateFolder(folder.resolve("state")), folder, _ -> {})) {
            FingerprintMap map = FingerprintMap.open(state, "test", KEYS);
            state.atomically(() -> IntStream.range(1, KEYS).forEach(key -> map.put("key" + key, key)));
            map.snapshot();
            assertThat(state.table("test-log").scan(Keys.FIRST)).isEmpty();
            assertThat(FingerprintMap.forLookUps(state, "test").get("key7")).isEqualTo(7);
        }
    }

    private static void change(FingerprintMap map, Map<String, Long> model, Random random) {
        for (int left = random.nextInt(3000); left > 0; left--) {
            String key = "key" + random.nextInt(KEYS);
            long value = random.nextInt(10) == 0 ? 0 : random.nextLong(1, FingerprintMap.VALUE_LIMIT);
            long before = model.getOrDefault(key, 0L);
            if (random.nextBoolean()) {
                map.put(key, value);
                model.put(key, value);
            } else {
                assertThat(map.putIfAbsent(key, value)).isEqualTo(before);
                model.put(key, before == 0 ? value : before);
            }
        }
    }
}
