package org.harrow.fetch;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks the names of request headers that an operator sets. */
public final class HeaderNames {
    private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding", "upgrade", "expect");

    private HeaderNames() {}

    /** Throws IllegalArgumentException, with words for the operator, unless the header may be set. */
    public static void check(String name) {
        if (!TOKEN.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "a header's name has only letters, digits and dashes; write {Name: value}");
        }
        if (FRAMING.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException(name + " cannot be set, since it changes how messages are framed");
        }
    }
}
