package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.harrow.fetch.WireServer.response;

import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.harrow.api.plugin.Hop;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.fetch.http.HttpFetcher;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CredentialsTest extends FetchFixture {
    private static final String BASIC = Secrets.basic("ann", "p@ss+w\u00f6rd");

    @BeforeEach
    void askForBasic() {
        site.answer(
                "*",
                request -> request.header("Authorization").equals(BASIC)
                        ? response(200, "", "Set-Cookie: sid=session-1")
                        : response(401, "", "WWW-Authenticate: Negotiate, Basic realm=\"club\""));
    }

    private void account(String password) {
        job.set("auth.credentials", Map.of("origin", site.url("/"), "user", "ann", "password", password));
    }

    @Test
    void answersBasicForItsOwnOriginOnly() throws IOException {
        Files.writeString(folder.resolve("password"), "p@ss+w\u00f6rd\n");
        account("file:password");

        assertThat(fetch(site.url("/a")).status()).isEqualTo(200);
        assertThat(site.targets()).containsExactly("/robots.txt", "/robots.txt", "/a");
        assertThat(fetch(link(site.url("/a"), Hop.REDIRECT, site.url("localhost", "/b")))
                        .status())
                .isEqualTo(401);
        assertThat(archived())
                .contains("Authorization: Basic ********")
                .doesNotContain(BASIC.substring(6), "session-1");
    }

    @Test
    void reportsAWrongPasswordOnceAndDoesNotInsist() throws IOException {
        account("wrong");
        fetch(site.url("/a"));

        assertThat(fetch(site.url("/b")).annotations()).contains("credentialsRefused");
        assertThat(site.targets()).containsOnlyOnce("/a", "/b");
        assertThat(job.alerts()).hasSize(1);
    }

    @Test
    void usesAndMasksUserinfo() throws IOException {
        String seed = site.url("ann:p%40ss+w%C3%B6rd@127.0.0.1", "/");
        site.on("/moved", response(302, "", "Location: " + seed));

        assertThat(fetch(link(seed, Hop.LINK, site.url("/a"))).status()).isEqualTo(200);
        assertThat(fetch(link(seed, Hop.LINK, site.url("localhost", "/a"))).status())
                .isEqualTo(401);
        assertThat(text(capture(fetch(site.url("/moved"))).wire().response()))
                .contains("Location: http://********@127.0.0.1:");
    }

    @Test
    void answersDigest() throws IOException {
        account("hush");
        site.answer("*", request -> {
            Function<String, String> field =
                    name -> request.header("Authorization").replaceAll(".*\\b" + name + "=\"?([^\",]*).*", "$1");
            String expected = sha256(String.join(
                    ":",
                    sha256("ann:club:hush"),
                    "n1",
                    field.apply("nc"),
                    field.apply("cnonce"),
                    "auth",
                    sha256("GET:" + request.target())));
            return field.apply("response").equals(expected)
                    ? response(200, "")
                    : response(
                            401,
                            "",
                            "WWW-Authenticate: Basic realm=club",
                            "WWW-Authenticate: Digest realm=\"club\", nonce=\"n1\", qop=\"auth\", algorithm=SHA-256");
        });

        assertThat(fetch(site.url("/a|b?c")).status()).isEqualTo(200);
        assertThat(site.requests).hasSize(3);
        assertThat(archived()).contains("Authorization: Digest ********\r\n");
    }

    @Test
    void sendsSecretHeadersToTheirOriginOnly() throws IOException {
        job.set(
                "http.secret-headers",
                Map.of(site.url(""), Map.of("X-Key", "hush"), "localhost:" + site.port(), Map.of("X-Key", "tls")));
        fetch(site.url("/"));
        assertThat(site.last().header("X-Key")).isEqualTo("hush");
        fetch(site.url("localhost", "/"));
        assertThat(site.last().header("X-Key")).isEmpty();
        assertThat(archived()).contains("X-Key: ********").doesNotContain("hush");
    }

    @Test
    void keepsSecretsOutOfRefusalsAndShownSettings() {
        Map<String, Setting<?>> declared =
                new HttpFetcher().settings().stream().collect(Collectors.toMap(Setting::key, setting -> setting));
        Map<String, Object> wrong = Map.of(
                "http.headers", Map.of("Authorization", "hush"),
                "http.secret-headers", Map.of("X-Key", "hush"),
                "proxy.url", "http://ann:hush@proxy.test:8080",
                "auth.credentials", Map.of("origin", "ann:hush@club.test", "user", "ann", "password", "hush"));
        wrong.forEach((key, value) -> assertThatThrownBy(() -> declared.get(key).parse(value))
                .hasMessageStartingWith(key)
                .hasMessageNotContaining("hush"));

        assertThat(declared.get("auth.credentials")
                        .type()
                        .mask(Map.of("origin", "club.test", "user", "ann", "password", "hush")))
                .isEqualTo(List.of(Map.of("origin", "club.test", "user", "ann", "password", Secret.MASK)));
        account("file:missing");
        assertThat(new HttpFetcher().check(job.settings(), folder))
                .singleElement()
                .asString()
                .startsWith("auth.credentials: ");
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
