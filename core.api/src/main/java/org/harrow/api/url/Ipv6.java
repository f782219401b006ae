package org.harrow.api.url;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** IPv6 hosts. The JDK's parser takes more than the URL Standard does, and writes addresses in another form. */
final class Ipv6 {
    private static final int PIECES = 8;

    private Ipv6() {}

    /** The shortest form, in brackets, or null if the text is no address. */
    static @Nullable String parse(String text) {
        int gap = text.indexOf("::");
        List<Integer> head = pieces(gap < 0 ? text : text.substring(0, gap), gap < 0);
        List<Integer> tail = pieces(gap < 0 ? "" : text.substring(gap + 2), true);
        if (head == null || tail == null) {
            return null;
        }
        int missing = PIECES - head.size() - tail.size();
        if (gap < 0 ? missing != 0 : missing < 1) {
            return null;
        }
        head.addAll(Collections.nCopies(missing, 0));
        head.addAll(tail);
        return "[" + shortest(head) + "]";
    }

    private static @Nullable List<Integer> pieces(String text, boolean mayEndInIpv4) {
        var pieces = new ArrayList<Integer>();
        String[] parts = text.isEmpty() ? new String[0] : text.split(":", -1);
        for (int i = 0; i < parts.length; i++) {
            String part = parts[i];
            long value = Ipv4.digits(part, 0, part.length(), 16);
            if (value >= 0 && !part.isEmpty() && part.length() <= 4) {
                pieces.add((int) value);
            } else if (mayEndInIpv4 && i == parts.length - 1 && part.equals(Ipv4.parse(part))) {
                String[] bytes = part.split("\\.", -1);
                pieces.add(Integer.parseInt(bytes[0]) << 8 | Integer.parseInt(bytes[1]));
                pieces.add(Integer.parseInt(bytes[2]) << 8 | Integer.parseInt(bytes[3]));
            } else {
                return null;
            }
        }
        return pieces;
    }

    /** Leaves out the first of the longest runs of two or more zeros. */
    private static String shortest(List<Integer> pieces) {
        for (int length = PIECES; length > 1; length--) {
            int start = Collections.indexOfSubList(pieces, Collections.nCopies(length, 0));
            if (start >= 0) {
                return joined(pieces.subList(0, start)) + "::" + joined(pieces.subList(start + length, PIECES));
            }
        }
        return joined(pieces);
    }

    private static String joined(List<Integer> pieces) {
        return pieces.stream().map(Integer::toHexString).collect(Collectors.joining(":"));
    }
}
