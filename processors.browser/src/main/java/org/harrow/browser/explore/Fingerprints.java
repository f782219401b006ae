package org.harrow.browser.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.harrow.api.bulk.PayloadDigest;

/**
 * Tells the states of one page apart by what they show. Text that changes by itself is left out, and so is what looks
 * like a clock or a random id. Other numbers count: "page 2" is not "page 3". For one thread.
 */
final class Fingerprints {
    private static final Pattern INCIDENTAL = Pattern.compile(String.join(
            "|",
            "(?<!\\d)\\d{1,2}:\\d\\d(:\\d\\d)?([.,]\\d+)?(\\h?[AaPp][Mm])?",
            "\\b\\d+ ?(s|secs?|seconds?|m|mins?|minutes?) ago\\b",
            "\\b\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\b",
            "\\b1\\d{9}(\\d{3})?\\b",
            "\\b0\\.\\d{10,}"));

    private final Set<String> restless = new HashSet<>();

    /** Learns from two snapshots of what is the same state, since nothing was clicked. */
    void learn(Snapshot one, Snapshot other) {
        one.parts().forEach((path, text) -> {
            if (!text.equals(other.parts().get(path))) {
                restless.add(path);
            }
        });
        other.parts().keySet().stream()
                .filter(path -> !one.parts().containsKey(path))
                .forEach(restless::add);
    }

    /** The fragment is left out: one that matters changes what is shown. */
    String of(Snapshot snapshot) {
        PayloadDigest digest = new PayloadDigest();
        add(digest, snapshot.url().split("#", 2)[0]);
        snapshot.parts().forEach((path, text) -> {
            if (!restless.contains(path)) {
                add(digest, text);
            }
        });
        return digest.finish();
    }

    private static void add(PayloadDigest digest, String text) {
        byte[] bytes = (INCIDENTAL.matcher(text).replaceAll("*") + "\n").getBytes(UTF_8);
        digest.update(bytes, 0, bytes.length);
    }
}
