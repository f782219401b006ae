package org.harrow.fetch.address;

import java.net.InetAddress;
import java.util.Arrays;

/** The addresses that share a prefix, written such as {@code 10.0.0.0/8}. A bare address is a subnet of one. */
record Subnet(InetAddress base, int bits) {
    static Subnet parse(String text) {
        int slash = text.indexOf('/');
        InetAddress base = InetAddress.ofLiteral(slash < 0 ? text : text.substring(0, slash));
        int width = 8 * base.getAddress().length;
        int bits = slash < 0 ? width : Integer.parseInt(text.substring(slash + 1));
        if (bits < 0 || bits > width) {
            throw new IllegalArgumentException("a prefix has at most " + width + " bits");
        }
        return new Subnet(base, bits);
    }

    boolean contains(byte[] address) {
        byte[] prefix = base.getAddress();
        if (address.length != prefix.length) {
            return false;
        }
        int differs = Arrays.mismatch(prefix, address);
        return differs < 0
                || 8 * differs + Integer.numberOfLeadingZeros((prefix[differs] ^ address[differs]) << 24) >= bits;
    }
}
