package org.harrow.console.access;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.BooleanSupplier;
import org.harrow.api.control.WebAccess.Admission;

/**
 * Slows the guessing of passwords: after a few failures a client must wait, twice as long each time. A success forgives
 * nothing, or a monitor that signs in from the same address would keep clearing a guesser's record. Any thread may call it.
 */
final class Guesses {
    private static final int FREE_FAILURES = 5;
    private static final int MAX_CLIENTS = 10_000;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration MEMORY = Duration.ofMinutes(15);

    private record Failures(int count, Instant last) {
        Instant nextAttempt() {
            long seconds = count < FREE_FAILURES ? 0 : 1L << Math.min(count - FREE_FAILURES, 30);
            return last.plusSeconds(Math.min(seconds, LONGEST_WAIT.toSeconds()));
        }
    }

    private final InstantSource clock;
    private final SequencedMap<String, Failures> byNetwork = new LinkedHashMap<>();

    Guesses(InstantSource clock) {
        this.clock = clock;
    }

    /** One at a time, so that parallel guesses gain nothing. */
    synchronized Admission attempt(String client, BooleanSupplier isRight) {
        Instant now = clock.instant();
        String network = network(client);
        Failures failures = byNetwork.get(network);
        if (failures == null || failures.last.plus(MEMORY).isBefore(now)) {
            failures = new Failures(0, now);
        }
        if (failures.count >= FREE_FAILURES && failures.nextAttempt().isAfter(now)) {
            return new Admission(
                    false,
                    Duration.ofSeconds(Math.ceilDiv(
                            Duration.between(now, failures.nextAttempt()).toNanos(), 1_000_000_000)));
        } else if (isRight.getAsBoolean()) {
            return new Admission(true, Duration.ZERO);
        }
        byNetwork.putLast(network, new Failures(failures.count + 1, now));
        if (byNetwork.size() > MAX_CLIENTS) {
            byNetwork.pollFirstEntry();
        }
        return new Admission(false, Duration.ZERO);
    }

    /** One machine has all loopback addresses, or all those of an IPv6 /64, to choose from. */
    private static String network(String client) {
        InetAddress address = InetAddress.ofLiteral(client);
        byte[] bytes = address.getAddress();
        return address.isLoopbackAddress() ? "loopback" : HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 8));
    }
}
