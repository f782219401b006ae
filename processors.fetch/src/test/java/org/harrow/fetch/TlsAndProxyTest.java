package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.fetch.WireServer.response;
import static org.harrow.fetch.WireServer.send;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsAndProxyTest extends FetchFixture {
    private static final char[] PASSWORD = "loopback".toCharArray();
    private static final String HOST = "secure.test";
    private static KeyStore keys;

    private WireServer secure;

    @BeforeAll
    static void makeACertificate(@TempDir Path directory) throws Exception {
        String options =
                "-J-XX:TieredStopAtLevel=1 -genkeypair -keyalg EC -alias site -dname CN=Site -ext san=dns:secure.test,dns:*.secure.test -keystore keys -storepass loopback";
        List<String> command = new ArrayList<>(List.of(options.split(" ")));
        command.addFirst(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        assertThat(new ProcessBuilder(command)
                        .directory(directory.toFile())
                        .start()
                        .waitFor())
                .isZero();
        keys = KeyStore.getInstance(directory.resolve("keys").toFile(), PASSWORD);
    }

    @BeforeEach
    void serveTls() throws Exception {
        SSLContext context =
                SSLContexts.custom().loadKeyMaterial(keys, PASSWORD).build();
        secure = new WireServer(
                context.getServerSocketFactory().createServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1")),
                "https");
        secure.on("/", response(200, "x".repeat(50_000), "Set-Cookie: sid=1"));
        Files.write(folder.resolve("site.cer"), keys.getCertificate("site").getEncoded());
        job.set("dns.resolve", List.of(HOST + ":127.0.0.1", "www." + HOST + ":127.0.0.1"));
    }

    @AfterEach
    void stopTls() throws IOException {
        secure.close();
    }

    @Test
    void verifiesAndKeepsAlive() throws IOException {
        job.set("tls.trust", "site.cer").set("tls.verify", "false");
        Visit visit = fetch(secure.url("www." + HOST, "/"));

        assertThat(capture(visit).payload().size()).isEqualTo(50_000);
        assertThat(visit.annotations()).isEmpty();
        assertThat(secure.connections).hasSize(1);
    }

    @Test
    void refusesAnUnknownIssuerAndAnotherHostForGood() throws IOException {
        assertThat(missed(fetch(secure.url(HOST, "/"))).reason()).contains("self-signed", "tls.verify", "tls.trust");
        assertThat(missed(done.get(1)).temporary()).isFalse();
        job.set("tls.trust", "site.cer");
        assertThat(missed(fetch(secure.url("/"))).reason()).contains("another host");
        assertThat(secure.requests).isEmpty();
    }

    @Test
    void capturesAnywayWithAMarkAndWithoutSecrets() throws IOException {
        job.set("tls.verify", "false")
                .set("http.secret-headers", Map.of(secure.url(HOST, ""), Map.of("X-Key", "hush")));

        assertThat(fetch(secure.url(HOST, "/")).annotations()).containsExactly("tlsUnverified", "credentialsWithheld");
        assertThat(secure.last().header("X-Key")).isEmpty();
        job.set("tls.verify", "true");
        assertThat(fetch(secure.url(HOST, "/")).status()).isEqualTo(Status.CONNECT_FAILED);
    }

    @Test
    void keepsASignedInSessionOffPlainHttp() throws IOException {
        job.set("tls.trust", "site.cer")
                .set("http.secret-headers", Map.of(secure.url(HOST, ""), Map.of("X-Key", "hush")));
        fetch(secure.url(HOST, "/"));
        fetch(secure.url(HOST, "/next"));
        fetch(site.url(HOST, "/"));

        assertThat(secure.last().text()).contains("X-Key: hush", "Cookie: sid=1");
        assertThat(site.last().text()).doesNotContain("X-Key", "Cookie");
    }

    @Test
    void goesThroughAnHttpProxyWithoutLookingUp() throws IOException {
        String login = Secrets.basic("ann", "hush");
        job.set("dns.resolve", "")
                .set("tls.trust", "site.cer")
                .set("proxy.url", site.url(""))
                .set("proxy.user", "ann")
                .set("proxy.password", "hush");
        site.answer(
                "*", request -> response(request.header("Proxy-Authorization").equals(login) ? 200 : 407, ""));
        site.handle(HOST + ":443", (_, socket) -> {
            send(socket, "HTTP/1.1 200 Connected\r\n\r\n");
            relay(socket);
        });

        assertThat(capture(fetch("http://plain.test/a")).wire().address()).isEmpty();
        assertThat(fetch("https://secure.test/").status()).isEqualTo(200);
        assertThat(site.targets())
                .containsExactly("http://plain.test/robots.txt", "http://plain.test/a", "secure.test:443");
        assertThat(site.last().header("Proxy-Authorization")).isEqualTo(login);
        assertThat(secure.last().text()).doesNotContain("Proxy");
        assertThat(fetch(link("http://plain.test/", Hop.LINK, site.url("localhost", "/")))
                        .annotations())
                .contains("addressRefused");
        assertThat(resolver.asked).isEmpty();
        assertThat(archived()).doesNotContain(login.substring(6));
        job.set("proxy.password", "wrong");
        assertThat(missed(fetch("http://plain.test/b")).reason()).contains("proxy.password");
    }

    @Test
    void goesThroughASocksProxyWithoutLookingUp() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"))) {
            job.set("tls.trust", "site.cer")
                    .set("proxy.url", "socks5://127.0.0.1:" + proxy.getLocalPort())
                    .set("proxy.user", "ann")
                    .set("proxy.password", "hush");
            List<String> heard = new CopyOnWriteArrayList<>();
            List<String> expected = List.of("\5\2\0\2", "\1\3ann\4hush", "\5\1\0\3\13secure.test\1\273");
            List<String> replies = List.of("\5\2", "\1\0", "\5\0\0\1\0\0\0\0\0\0");
            Thread.startVirtualThread(new FutureTask<>(() -> {
                Socket socket = proxy.accept();
                for (int i = 0; i < replies.size(); i++) {
                    heard.add(new String(
                            socket.getInputStream().readNBytes(expected.get(i).length()), ISO_8859_1));
                    send(socket, replies.get(i));
                }
                return relay(socket);
            }));

            assertThat(fetch("https://secure.test/").status()).isEqualTo(200);
            assertThat(heard).isEqualTo(expected);
            assertThat(done).noneMatch(visit -> visit.status() == Status.DNS_SUCCESS);
        }
    }

    private long relay(Socket client) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.ofLiteral("127.0.0.1"), secure.port())) {
            Thread.startVirtualThread(
                    new FutureTask<>(() -> server.getInputStream().transferTo(client.getOutputStream())));
            return client.getInputStream().transferTo(server.getOutputStream());
        }
    }
}
