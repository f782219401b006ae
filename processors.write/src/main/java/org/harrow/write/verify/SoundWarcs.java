package org.harrow.write.verify;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.harrow.write.io.Sha256Stream;

/** The WARCs in which no fault was found, so that a copy in a WACZ needs only its checksum. One thread may use it. */
final class SoundWarcs {
    /** What checking a WARC counted, and what its captures add to the comparison with an index. */
    record Sound(Sha256Stream.Sum sum, Findings counts, Pairing.Balance captures) {}

    private final Map<String, Sound> byName = new HashMap<>();

    void add(String filename, Sound sound) {
        byName.put(filename, sound);
    }

    Optional<Sound> named(String filename) {
        return Optional.ofNullable(byName.get(filename));
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }
}
