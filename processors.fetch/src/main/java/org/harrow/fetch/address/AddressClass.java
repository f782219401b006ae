package org.harrow.fetch.address;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How far an address reaches, after IANA's registries of special-purpose addresses. The first match counts. */
public enum AddressClass {
    /** Connecting to the unspecified address reaches the machine itself. */
    LOOPBACK("127.0.0.0/8", "0.0.0.0", "::1", "::"),
    /** With the metadata services that some clouds keep outside the link-local range. */
    LINK_LOCAL("169.254.0.0/16", "fe80::/10", "100.100.100.200", "168.63.129.16", "fd00:ec2::254"),
    PRIVATE("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "198.18.0.0/15", "fc00::/7", "fec0::/10"),
    /** Multicast, broadcast, Teredo, and all of IPv6 outside global unicast. */
    RESERVED("0.0.0.0/8", "192.0.0.0/24", "224.0.0.0/3", "2001::/32", "::/3", "4000::/2", "8000::/1"),
    PUBLIC;

    private static final byte[] MAPPED_PREFIX = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};
    private static final Subnet NAT64 = Subnet.parse("64:ff9b::/96");
    private static final Subnet SIX_TO_FOUR = Subnet.parse("2002::/16");

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<Subnet> subnets;

    AddressClass(String... subnets) {
        this.subnets = Stream.of(subnets).map(Subnet::parse).toList();
    }

    public static AddressClass of(InetAddress address) {
        return of(address.getAddress());
    }

    private static AddressClass of(byte[] address) {
        if (address.length == 16 && Arrays.equals(address, 0, 12, MAPPED_PREFIX, 0, 12)) {
            return of(Arrays.copyOfRange(address, 12, 16));
        }
        if (NAT64.contains(address)) {
            return behindGateway(address, 12);
        }
        if (SIX_TO_FOUR.contains(address)) {
            return behindGateway(address, 2);
        }
        for (AddressClass candidate : values()) {
            for (Subnet subnet : candidate.subnets) {
                if (subnet.contains(address)) {
                    return candidate;
                }
            }
        }
        return PUBLIC;
    }

    /** A gateway's own networks are not the crawler's, so no seed opens them. */
    private static AddressClass behindGateway(byte[] address, int ipv4Offset) {
        return of(Arrays.copyOfRange(address, ipv4Offset, ipv4Offset + 4)) == PUBLIC ? PUBLIC : RESERVED;
    }

    /** As {@code addresses.allow} writes it. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
