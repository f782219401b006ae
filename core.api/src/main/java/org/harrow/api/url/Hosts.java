package org.harrow.api.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The URL Standard's host parser. */
final class Hosts {
    private static final String FORBIDDEN = "#%/:<>?@[\\]^|";

    private Hosts() {}

    /** The serialized host, or null if the text is none. */
    static @Nullable String parse(String text) {
        if (text.startsWith("[")) {
            return text.endsWith("]") ? Ipv6.parse(text.substring(1, text.length() - 1)) : null;
        }
        String domain = isPlain(text) ? text : toAscii(percentDecoded(text));
        if (domain == null || domain.isEmpty()) {
            return null;
        }
        return Ipv4.endsInNumber(domain) ? Ipv4.parse(domain) : domain;
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '.' || c == '-')) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable String toAscii(String domain) {
        String ascii = domain.chars().allMatch(c -> c < 128)
                ? domain.toLowerCase(Locale.ROOT)
                : InternationalNames.toAscii(domain);
        return ascii == null || ascii.chars().anyMatch(c -> c <= ' ' || c > '~' || FORBIDDEN.indexOf(c) >= 0)
                ? null
                : ascii;
    }

    private static String percentDecoded(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        int length = 0;
        int i = 0;
        while (i < bytes.length) {
            byte b = bytes[i++];
            if (b == '%'
                    && i + 1 < bytes.length
                    && HexFormat.isHexDigit(bytes[i])
                    && HexFormat.isHexDigit(bytes[i + 1])) {
                b = (byte) (HexFormat.fromHexDigit(bytes[i]) << 4 | HexFormat.fromHexDigit(bytes[i + 1]));
                i += 2;
            }
            bytes[length++] = b;
        }
        return new String(bytes, 0, length, UTF_8);
    }
}
