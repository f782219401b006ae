package org.harrow.console.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import org.harrow.console.access.PrivateFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileTest {
    @TempDir
    Path folder;

    @Test
    void takesAGivenCertificateOnlyWithItsOwnKey() throws Exception {
        PrivateFolder own = new PrivateFolder(folder);
        Path otherKey = keyOf(KeyFile.generated(own, List.of()), "other.pem");
        KeyFile generated = KeyFile.generated(own, List.of("archive.example"));
        Path certificate = own.resolve("certificate.pem");

        assertThat(KeyFile.generated(own, List.of())).isEqualTo(generated);
        assertThat(KeyFile.given(own, certificate, keyOf(generated, "key.pem")).names())
                .contains("archive.example");
        assertThatThrownBy(() -> KeyFile.given(own, certificate, otherKey)).hasMessageContaining("does not belong");
        assertThatThrownBy(() -> KeyFile.given(own, certificate, certificate)).hasMessageContaining("--key");
    }

    private Path keyOf(KeyFile keys, String name) throws Exception {
        char[] password = KeyFile.PASSWORD.toCharArray();
        byte[] key = KeyStore.getInstance(keys.file().toFile(), password)
                .getKey("console", password)
                .getEncoded();
        String label = "PRIVATE KEY-----\r\n";
        return Files.writeString(
                folder.resolve(name),
                "-----BEGIN " + label + Base64.getMimeEncoder().encodeToString(key) + "\r\n-----END " + label);
    }
}
