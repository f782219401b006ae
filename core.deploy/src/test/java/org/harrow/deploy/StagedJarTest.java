package org.harrow.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import org.harrow.deploy.BrokenDropException.Remedy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedJarTest {
    @TempDir
    Path folder;

    @Test
    void noPrefixOfAJarPassesEvenWhereItEndsWithAnEmbeddedBundle() throws Exception {
        byte[] whole = bundle("outer;singleton:=true", bundle("inner", new byte[10]));
        for (int length = 0; length < whole.length; length++) {
            assertUnfinished(Arrays.copyOf(whole, length));
        }
        assertThat(folder.resolve("staging")).isEmptyDirectory();
        assertThat(stage(whole).symbolicName()).isEqualTo("outer");
    }

    @Test
    void aJarHalfOverwrittenInPlaceDoesNotPass() throws Exception {
        byte[] content = new byte[4000];
        byte[] mixed = bundle("a", content);
        Arrays.fill(content, (byte) 1);
        System.arraycopy(bundle("a", content), 0, mixed, 0, mixed.length / 2);
        assertUnfinished(mixed);
    }

    @Test
    void theEngineCannotBeReplaced() {
        assertThatExceptionOfType(BrokenDropException.class)
                .isThrownBy(() -> stage(bundle("org.harrow.core.engine", new byte[0])))
                .withMessageContaining("restart");
    }

    private void assertUnfinished(byte[] jar) {
        assertThatExceptionOfType(BrokenDropException.class)
                .isThrownBy(() -> stage(jar))
                .matches(broken -> broken.remedy() == Remedy.PATIENCE);
    }

    private StagedJar stage(byte[] jar) throws IOException, BrokenDropException {
        return StagedJar.stage(Files.write(folder.resolve("a.jar"), jar), folder.resolve("staging"));
    }

    private static byte[] bundle(String symbolicName, byte[] content) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Bundle-SymbolicName", symbolicName);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            jar.putNextEntry(new ZipEntry("content"));
            jar.write(content);
        }
        return bytes.toByteArray();
    }
}
