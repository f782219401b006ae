package org.harrow.write.warc;

import java.security.SecureRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/**
 * Random UUIDs for records. They must be unique, not secret, so only the seed comes from the system: drawing each from
 * there costs as much as building its record. Any thread may call it.
 */
final class RecordIds {
    private static final int SEED_BYTES = 64;
    private static final RandomGenerator RANDOM =
            RandomGeneratorFactory.of("L128X256MixRandom").create(seed());

    private RecordIds() {}

    /** Of version 4 and RFC 9562's variant. */
    static synchronized UUID next() {
        return new UUID((RANDOM.nextLong() & ~0xF000L) | 0x4000L, (RANDOM.nextLong() >>> 2) | Long.MIN_VALUE);
    }

    private static byte[] seed() {
        byte[] seed = new byte[SEED_BYTES];
        new SecureRandom().nextBytes(seed);
        return seed;
    }
}
