package org.harrow.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.fetch.WireServer.response;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormLoginTest extends FetchFixture {
    private static final String FORM = """
            <form action=/search><input name=q></form>
            <form method=POST action="session"><input type=hidden name=token value="a&amp;b"><input name=user>
            <input type=password name=pass><input type=checkbox name=stay>
            <button name=do value=in>In</button><input type=submit name=cancel value=Cancel></form>""";

    private final AtomicInteger session = new AtomicInteger(1);

    @BeforeEach
    void serveAClub() {
        signInWith("hush now");
        site.on("/account/login", response(200, FORM, "Set-Cookie: csrf=csrf-1; Path=/"));
        site.answer(
                "/account/session",
                request -> request.header("Cookie").contains("csrf=csrf-1")
                                && request.body().contains("pass=hush+now")
                        ? response(302, "", "Location: /home", "Set-Cookie: sid=session-" + session + "; Path=/")
                        : response(200, FORM));
        site.answer(
                "*",
                request -> request.header("Cookie").contains("sid=session-" + session)
                        ? response(200, "members only")
                        : response(302, "", "Location: /account/login?next=x"));
        site.on("/robots.txt", response(404, ""));
    }

    private void signInWith(String password) {
        job.set(
                "auth.forms",
                Map.of(
                        "page",
                        site.url("/account/login"),
                        "fields",
                        new TreeMap<>(Map.of("user", "ann", "pass", password))));
    }

    @Test
    void signsInOnceWithTheFormsOwnFields() throws IOException {
        assertThat(fetch(site.url("/a")).status()).isEqualTo(200);
        assertThat(fetch(site.url("/b")).status()).isEqualTo(200);

        assertThat(site.targets())
                .containsExactly("/robots.txt", "/account/login", "/account/session", "/home", "/a", "/b");
        assertThat(site.requests.get(2).body()).isEqualTo("token=a%26b&pass=hush+now&user=ann&do=in");
        assertThat(archived())
                .contains("Content-Length: 45\r\n\r\ntoken=a%26b&pass=********&user=********&do=in")
                .doesNotContain("hush", "session-1", "csrf-1");
        assertThat(job.store("cookies.v1").get("127.0.0.1")).isEmpty();
    }

    @Test
    void signsInAgainAfterExpiryAndAfterARestart() throws IOException {
        fetch(site.url("/a"));
        session.incrementAndGet();
        assertThat(fetch(site.url("/b")).status()).isEqualTo(200);
        restart();
        assertThat(fetch(site.url("/c")).status()).isEqualTo(200);

        site.on("/logout", response(302, "", "Location: /account/login"));
        assertThat(fetch(site.url("/logout")).status()).isEqualTo(302);
    }

    @Test
    void failsDependantsWhenThePasswordIsWrong() throws IOException {
        signInWith("wrong");
        fetch(site.url("/a"));

        assertThat(missed(fetch(site.url("/b"))))
                .matches(miss -> miss.status() == -62 && miss.reason().contains("form again"));
        assertThat(site.targets()).containsOnlyOnce("/account/session");
        assertThat(job.alerts()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "action=\"session\", action=//localhost:1/, an origin that",
        "method=POST, method=get, not sent by POST",
        "name=pass, name=pin, no form"
    })
    void refusesAFormThatItCannotUseSafely(String written, String changed, String reason) throws IOException {
        site.on("/account/login", response(200, FORM.replace(written, changed)));

        assertThat(missed(fetch(site.url("/a"))).reason()).contains(reason);
        assertThat(site.targets()).containsExactly("/robots.txt", "/account/login");
    }
}
