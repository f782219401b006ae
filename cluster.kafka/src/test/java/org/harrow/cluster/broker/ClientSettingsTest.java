package org.harrow.cluster.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.harrow.api.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientSettingsTest {
    @TempDir
    Path job;

    @Test
    void theGroupKeepsAStalledWorkerForItsWholeSession() throws IOException {
        Duration session = Duration.ofMinutes(30);
        Properties member = member("max.poll.interval.ms=1000", session);

        assertThat(Long.parseLong(member.getProperty("max.poll.interval.ms")))
                .isGreaterThanOrEqualTo(session.toMillis());
    }

    @Test
    void workersThatShareAClientFileDoNotFenceOneAnother() throws IOException {
        Properties member =
                member("\uFEFFsecurity.protocol=SSL\ngroup.id=tools\ngroup.instance.id=one", Duration.ofSeconds(45));

        assertThat(member)
                .doesNotContainKey("group.instance.id")
                .containsEntry("group.id", "harrow.test")
                .containsEntry("security.protocol", "SSL");
    }

    private Properties member(String clientFile, Duration session) throws IOException {
        Files.writeString(job.resolve("client.properties"), clientFile);
        Settings settings = Settings.of(Map.of("cluster.client-file", "client.properties"));
        return new ClientSettings(settings, job).member("harrow.test", "worker", session, _ -> 0);
    }
}
