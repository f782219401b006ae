package org.harrow.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The versions of core.api's packages must tell plug-ins the truth about what has changed since the baseline. */
class ApiBaselineIT {
    private static final Path BASELINE = Path.of("../core.api/baseline.txt");
    private static final String CONSUMER = "@org.osgi.annotation.versioning.ConsumerType public interface Seam ";
    private static final String PROVIDER = "@org.osgi.annotation.versioning.ProviderType public interface Seam ";

    @TempDir
    Path folder;

    @Test
    void versionsMatchTheChanges() throws Exception {
        ApiRecord api = ApiRecord.of(Distributions.bundle("core.api"));
        if (Boolean.getBoolean("baseline.update")) {
            Files.writeString(BASELINE, api.text());
        }
        assertThat(api.violationsOf(new ApiRecord(Files.readString(BASELINE))))
                .as("Raise @Version, or record a new baseline as docs/development.md says")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | { void a(); }                     | 1.0.0 | true
            false | { }                               | 1.1.0 | false
            false | { int a(); }                      | 1.1.0 | false
            false | { void a(); void b(); }           | 1.1.0 | false
            false | { void a(); void b(); }           | 2.0.0 | true
            true  | { void a(); void b(); }           | 1.0.1 | false
            true  | { void a(); void b(); }           | 1.1.0 | true
            """)
    void theCheckKnowsWhoImplementsAnInterface(boolean provider, String body, String version, boolean passes)
            throws Exception {
        String declaration = provider ? PROVIDER : CONSUMER;
        ApiRecord baseline = api(declaration + "{ void a(); }", "1.0.0");

        assertThat(api(declaration + body, version).violationsOf(baseline)).hasSize(passes ? 0 : 1);
    }

    private ApiRecord api(String type, String version) throws Exception {
        PluginJar bundle = new PluginJar("api", version)
                .with("Export-Package", "api;version=" + version)
                .type("Seam", type);
        return ApiRecord.of(Files.write(Files.createTempFile(folder, "api", ".jar"), bundle.build(folder)));
    }
}
