package org.harrow.itest.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.harrow.itest.HarrowProcess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How {@code harrow serve} opens its port. */
class ListeningIT {
    @TempDir
    Path folder;

    @Test
    void keepsAGeneratedPasswordAndCertificateAndSlowsGuessing() throws Exception {
        Path own = folder.resolve("jobs/.console");
        String password;
        try (ServedConsole first = new ServedConsole(folder, "--tls")) {
            password = Files.readString(own.resolve("password")).strip();
            assertThat(first.process.console()).contains(own + "/password").doesNotContain(password);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own.resolve("password"))))
                    .isEqualTo("rw-------");
        }
        try (HttpClient client = trusting(own.resolve("certificate.pem"));
                ServedConsole second = new ServedConsole(folder, "--tls")) {
            assertThat(status(client, second, "admin:" + password)).isEqualTo(200);
            assertThat(Stream.generate(() -> status(client, second, "admin:wrong"))
                            .limit(5))
                    .containsOnly(401);
            second.process.await("guessing is slowed", () -> status(client, second, "admin:wrong") == 429);
        }
    }

    @Test
    void speaksOnlyTlsWhenItListensBeyondLoopback() throws Exception {
        try (ServedConsole console = new ServedConsole(folder, "--bind", "0.0.0.0");
                HttpClient client = trusting(folder.resolve("jobs/.console/certificate.pem"))) {
            String password =
                    Files.readString(folder.resolve("jobs/.console/password")).strip();

            assertThat(console.url).startsWith("https://localhost:");
            assertThat(status(client, console, "admin:" + password)).isEqualTo(200);
            assertThat(console.raw("GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close"))
                    .doesNotStartWith("HTTP/1.1 200");
        }
    }

    @Test
    void refusesAPortThatIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(HarrowProcess.warm(folder)
                            .run("serve", "--port", taken.getLocalPort())
                            .expectExit(2)
                            .err())
                    .contains("cannot listen on port " + taken.getLocalPort());
        }
    }

    private static int status(HttpClient client, ServedConsole console, String auth) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(console.url + "/api/v1/jobs"))
                .header("Authorization", ServedConsole.basic(auth))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }

    private static HttpClient trusting(Path pem) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(pem)) {
            store.setCertificateEntry(
                    "console", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder().sslContext(context).build();
    }
}
