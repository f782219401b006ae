package org.harrow.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HexFormat;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.address.AddressClass;
import org.harrow.fetch.http.HttpFetcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses beyond loopback are only classified here, never fetched. */
class AddressRuleTest extends FetchFixture {
    @ParameterizedTest
    @CsvSource({
        "LOOPBACK, 127.9.9.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1",
        "PRIVATE, 10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 100.64.0.1 100.127.255.255 fd12::1 ::ffff:10.0.0.1",
        "LINK_LOCAL, 169.254.0.1 fe80::1 febf::1",
        "RESERVED, 0.1.2.3 224.0.0.1 255.255.255.255 ff02::1 ::10.0.0.1 64:ff9b::7f00:1 64:ff9b:1::1 2002:a00:1::1 2001::1",
        "PUBLIC, 172.15.255.255 172.32.0.0 100.128.0.0 203.0.113.1 2001:db8::1 64:ff9b::203.0.113.1 2002:cb00:7101::1"
    })
    void classifiesEverySpelling(AddressClass expected, String addresses) {
        assertThat(addresses.split(" ")).allMatch(text -> AddressClass.of(InetAddress.ofLiteral(text)) == expected);
    }

    @Test
    void seesThroughAMappedAddressInAnAaaaRecord() throws IOException {
        byte[] mapped = HexFormat.of().parseHex("00000000000000000000ffff7f000001");

        assertThat(AddressClass.of(Inet6Address.getByAddress(null, mapped, 0))).isEqualTo(AddressClass.LOOPBACK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "2130706433",
                "0x7f.1",
                "[::ffff:7f00:1]",
                "localhost",
                "x.localhost.",
                "inside.test"
            })
    void refusesLinksFromAPublicSeedEvenWithAKeptConnection(String host) throws IOException {
        resolver.addresses.put("inside.test", InetAddress.ofLiteral("127.0.0.1"));
        Candidate fromOutside = link("http://public.test/", Hop.REDIRECT, site.url(host, "/no"));
        assertThat(missed(fetch(fromOutside)).reason()).contains("loopback", "addresses.allow");
        assertThat(site.connections).isEmpty();

        assertThat(fetch(link("http://localhost/", Hop.LINK, site.url(host, "/yes")))
                        .status())
                .isEqualTo(404);
        Visit unchecked = job.run(job.visit(fromOutside), job.start(new HttpFetcher()));
        assertThat(missed(unchecked).temporary()).isFalse();
        assertThat(missed(fetch(fromOutside)).status()).isEqualTo(Status.BLOCKED_BY_PROCESSOR);
        assertThat(site.targets()).containsExactly("/robots.txt", "/yes");
    }

    @Test
    void opensNothingForASeedThatDnsSendsInside() throws IOException {
        resolver.addresses.put("inside.test", InetAddress.ofLiteral("127.0.0.1"));

        assertThat(fetch(site.url("inside.test", "/")).annotations()).contains("addressRefused");
        job.set("addresses.allow", "127.0.0.0/31");
        assertThat(fetch(site.url("inside.test", "/")).status()).isEqualTo(404);
    }

    @Test
    void opensOnlyTheSeedsOwnClass() throws IOException {
        assertThat(fetch(link("http://10.0.0.1/", Hop.LINK, site.url("/"))).annotations())
                .contains("addressRefused");
    }
}
