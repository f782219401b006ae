package org.harrow.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.harrow.fetch.WireServer.response;
import static org.harrow.fetch.WireServer.send;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.http.DecodingReview;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostileServerTest extends FetchFixture {
    private static final String OK = "HTTP/1.1 200 OK\r\n";

    private void endless(String start, String repeated, int pauseMillis) {
        site.handle("/", (_, socket) -> {
            send(socket, start);
            while (true) {
                send(socket, repeated);
                Thread.sleep(pauseMillis);
            }
        });
    }

    @Test
    void cutsAnEndlessStreamAtItsSize() throws IOException {
        job.set("http.max-stream-size", "10MB");
        endless(OK + "\r\n", "x".repeat(100_000), 0);
        Visit visit = fetch(site.url("/"));

        assertThat(capture(visit).truncation()).contains(Capture.Truncation.LENGTH);
        assertThat(capture(visit).payload().size()).isEqualTo(10_000_000);
        assertThat(capture(visit).payload().inMemory()).isEmpty();
        assertThat(visit.annotations()).contains("lenTrunc");
        assertThat(visit.notes().get("cut")).contains("http.max-stream-size");
    }

    @Test
    void countsChunkExtensionsTowardsTheSize() throws IOException {
        job.set("http.max-size", "100kB");
        endless(OK + "Transfer-Encoding: chunked\r\n\r\n", "1;" + "x".repeat(1000) + "\r\na\r\n", 0);

        assertThat(capture(fetch(site.url("/"))).wire().response().size()).isBetween(100_000L, 102_000L);
    }

    @Test
    void leavesABodyOfExactlyTheLimitWhole() throws IOException {
        job.set("http.max-size", "4");

        assertThat(capture(fetch(site.on("/", response(200, "abcd")).url("/"))).truncation())
                .isEmpty();
        assertThat(text(capture(fetch(site.on("/", response(200, "abcde")).url("/")))
                        .wire()
                        .response()))
                .endsWith("\nabcd");
    }

    @ParameterizedTest
    @CsvSource({
        "http.max-time, http.max-time",
        "http.max-stream-time, http.max-stream-time",
        "http.rate-window, http.min-rate"
    })
    void cutsADrip(String shortened, String named) throws IOException {
        fetch(site.url("/warm"));
        job.set(shortened, "2s");
        endless(OK + "\r\nx", "x", 50);
        Visit visit = fetch(site.url("/"));

        assertThat(capture(visit).truncation()).contains(Capture.Truncation.TIME);
        assertThat(text(capture(visit).payload())).matches("x+");
        assertThat(visit.annotations()).contains("timeTrunc");
        assertThat(visit.notes().get("cut")).contains(named);
    }

    @Test
    void givesUpOnSilence() throws IOException {
        fetch(site.url("/warm"));
        job.set("http.idle-timeout", "200ms").set("http.connect-timeout", "200ms");
        site.handle("/", (_, _) -> {});

        assertThat(missed(fetch(site.url("/"))))
                .isEqualTo(new Outcome.Missed(
                        Status.TIMEOUT, "the server sent nothing for 200ms (http.idle-timeout)", true));
        try (ServerSocket mute = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"))) {
            assertThat(missed(fetch("https://127.0.0.1:" + mute.getLocalPort() + "/"))
                            .reason())
                    .contains("http.connect-timeout");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"A: b\r\n", "aaaa", " folded\r\n"})
    void refusesEndlessHeaders(String repeated) throws IOException {
        endless(OK, repeated.repeat(1000), 0);
        Visit visit = fetch(site.url("/"));

        assertThat(missed(visit).reason()).contains("http.max-header-kib");
        assertThat(visit.annotations()).contains("headerLimit");
    }

    @Test
    void cutsEndlessTrailers() throws IOException {
        endless(OK + "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n", "A: " + "b".repeat(9000) + "\r\n", 0);
        Capture capture = capture(fetch(site.url("/")));

        assertThat(capture.truncation()).contains(Capture.Truncation.LENGTH);
        assertThat(text(capture.payload())).isEqualTo("a");
    }

    @Test
    void refusesEndlessInterimResponses() throws IOException {
        endless("", "HTTP/1.1 100 Continue\r\n\r\n".repeat(1000), 0);

        assertThat(fetch(site.url("/")).annotations()).contains("headerLimit");
    }

    @Test
    void unpacksABombOnlyUpToTheLimit() throws IOException {
        job.set("http.max-decoded-size", "1MB");
        site.on(
                "/",
                response(200, WireTest.gzip(WireTest.gzip("x".repeat(5_000_000))), "Content-Encoding: gzip, gzip"));
        Visit visit = fetch(site.url("/"));

        assertThat(capture(visit).content().size()).isEqualTo(1_000_000);
        assertThat(capture(visit).truncation()).isEmpty();
        assertThat(job.run(visit, new DecodingReview()).annotations()).containsExactly("decodeTrunc");
    }

    @Test
    void throwsWhenTheSpoolCannotBeWritten() throws IOException {
        fetch(site.url("/warm"));
        endless(OK + "\r\n", "x".repeat(100_000), 0);
        Visit visit = new Visit(seed(site.url("/")), job.settings(), folder.resolve("missing"));

        assertThatThrownBy(() -> attempt(visit)).isInstanceOf(IOException.class);
        assertThat(visit.outcome()).isEqualTo(Outcome.PENDING);
        visit.close();
    }

    @Test
    void holdsRequestsBeyondEightToOneAddressAndCancelsThem() throws Exception {
        List<Visit> visits = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            fetch(site.url("host" + i + ".localhost", "/warm"));
            visits.add(job.visit(site.url("host" + i + ".localhost", "/")));
        }
        site.requests.clear();
        site.handle("/", (_, _) -> {});
        List<Thread> threads = new ArrayList<>();
        for (Visit visit : visits) {
            threads.add(Thread.startVirtualThread(new FutureTask<>(() -> attempt(visit))));
        }
        await().until(() -> site.requests.size() >= 8
                && threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
        assertThat(site.requests).hasSize(8);

        String host = site.last().header("Host");
        visits.stream().filter(visit -> visit.url().authority().equals(host)).forEach(Visit::cancel);
        await().until(() -> site.requests.size() == 9);
        visits.forEach(Visit::cancel);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(visits).allMatch(visit -> missed(visit).temporary());
        assertThat(fetch(site.url("/free")).status()).isEqualTo(404);
    }
}
