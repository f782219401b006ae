package org.harrow.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.plugin.Status;
import org.junit.jupiter.api.Test;

class DnsTest extends FetchFixture {
    @Test
    void archivesALookupAndRemembersItAcrossARestart() throws IOException {
        job.set("addresses.allow", "loopback");
        resolver.addresses.put("a_b.test", InetAddress.ofLiteral("127.0.0.1"));

        assertThat(fetch(site.url("a_b.test", "/")).status()).isEqualTo(404);
        Capture lookup = capture(done.getFirst());
        assertThat(lookup.mediaType()).isEqualTo("text/dns");
        assertThat(text(lookup.payload())).matches("\\d{14}\na_b\\.test\\.\\s+60\tIN\tA\t127\\.0\\.0\\.1\n");
        assertThat(lookup.wire().address()).contains(InetAddress.ofLiteral("127.0.0.1"));
        restart();
        fetch(site.url("a_b.test", "/again"));
        assertThat(resolver.asked).containsExactly("a_b.test");
        assertThat(site.targets()).containsExactly("/robots.txt", "/", "/again");
    }

    @Test
    void theLibrarysThreadEndsWithTheLastJobAndIsBackForTheNext() throws IOException {
        for (String host : List.of("first.test", "second.test")) {
            resolver.addresses.put(host, InetAddress.ofLiteral("127.0.0.1"));
            assertThat(fetch("dns:" + host).capture()).isPresent();
            assertThat(Thread.getAllStackTraces().keySet())
                    .anyMatch(thread -> thread.getName().contains("dnsjava"));
            restart();
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().contains("dnsjava"));
        }
    }

    @Test
    void asksForIpv6WhereThereIsNoIpv4() throws IOException {
        resolver.addresses.put("six.test", InetAddress.ofLiteral("::1"));

        assertThat(text(capture(fetch("dns:six.test")).payload())).contains("AAAA");
    }

    @Test
    void failsDependantsWithTheCauseUntilARestart() throws IOException {
        assertThat(missed(fetch("http://gone.test/")))
                .isEqualTo(new Outcome.Missed(-6, "the host gone.test does not exist (NXDOMAIN)", false));
        assertThat(missed(done.getFirst()))
                .returns(-1, Outcome.Missed::status)
                .returns(false, Outcome.Missed::temporary);
        fetch("http://gone.test/2");
        assertThat(resolver.asked).hasSize(1);
        restart();
        fetch("http://gone.test/3");
        assertThat(resolver.asked).hasSize(2);
    }

    @Test
    void takesServerFailuresAndSilenceAsTemporary() throws IOException {
        assertThat(missed(fetch("dns:servfail.test")))
                .matches(miss -> miss.temporary() && miss.reason().contains("SERVFAIL"));
        job.set("dns.timeout", "100ms");
        assertThat(missed(fetch("dns:silent.test")))
                .matches(miss -> miss.temporary() && miss.reason().contains("dns.timeout"));
    }

    @Test
    void asksNoResolverForLocalNames() throws IOException {
        Files.writeString(folder.resolve("hosts"), "# ours\n127.0.0.1 listed.test\n");
        job.set("dns.hosts-file", "hosts").set("dns.resolve", "Pinned.test:127.0.0.1");
        for (String host : List.of("listed.test", "pinned.test", "localhost", "127.0.0.1")) {
            assertThat(fetch(site.url(host, "/")).status()).isEqualTo(404);
        }
        assertThat(resolver.asked).isEmpty();
        assertThat(done)
                .filteredOn(visit -> visit.status() == Status.DNS_SUCCESS)
                .hasSize(3);
    }

    @Test
    void goesOnToTheNextAddress() throws IOException {
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.2"), site.port()));
            job.set("dns.resolve", List.of("two.test:127.0.0.2", "two.test:127.0.0.1"));

            assertThat(capture(fetch(site.url("two.test", "/"))).wire().address())
                    .contains(InetAddress.ofLiteral("127.0.0.1"));
        }
    }

    @Test
    void forgetsAnswersWhenTheyExpire() throws IOException {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        Answers.Codec<String> codec = new Answers.Codec<>() {
            @Override
            public void write(String answer, DataOutput out) throws IOException {
                out.writeUTF(answer);
            }

            @Override
            public String read(DataInput in) throws IOException {
                return in.readUTF();
            }
        };
        Answers<String> uncached = new Answers<>(job.store("test"), codec, 0, now::get);
        uncached.keep("host", "answer", Duration.ofHours(6));

        assertThat(uncached.current("host")).contains("answer");
        now.set(Instant.EPOCH.plus(Duration.ofHours(6)));
        assertThat(uncached.current("host")).isEmpty();
        assertThat(uncached.latest("host")).contains("answer");
    }
}
