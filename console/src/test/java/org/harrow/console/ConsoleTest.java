package org.harrow.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.harrow.api.control.WebServer;
import org.harrow.console.access.PrivateFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleTest {
    @Test
    void usesTlsAnywhereButOnLoopback(@TempDir Path folder) throws IOException {
        WebServer.Options plain = new WebServer.Options(
                folder,
                Optional.empty(),
                OptionalInt.empty(),
                Optional.empty(),
                false,
                Optional.empty(),
                Optional.empty(),
                List.of());
        PrivateFolder own = new PrivateFolder(folder);

        assertThat(Console.tls(plain, InetAddress.ofLiteral("::1"), own, List.of()))
                .isEmpty();
        assertThat(Console.tls(plain, InetAddress.ofLiteral("0.0.0.0"), own, List.of()))
                .isPresent();
    }
}
