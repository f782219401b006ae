package org.harrow.engine.frontier;

import java.time.Duration;
import java.util.Optional;
import org.harrow.api.plugin.Outcome;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/**
 * How a host has been answering. Guarded by the frontier's lock. Its http and https ports are judged apart, since many
 * hosts serve only one.
 */
final class HostHealth {
    private static final int HTTP = 1;
    private static final int HTTPS = 2;
    private static final long GIVE_UP_MILLIS = Duration.ofMinutes(15).toMillis();

    private int answeredPorts;
    private int givenUpPorts;
    private long givenUpUntil;
    private int givenUpStatus;
    private String givenUpReason = "";

    /** How often it has been parked since it last answered properly. */
    int parks;
    /** URLs in a row that have used up their attempts. */
    int failedUrls;
    /** URLs in a row that were answered with 403. */
    int forbidden;
    /** Whether it answered robots.txt with 403 from the start, which makes that no sign of a ban. */
    boolean robotsForbidden;
    /** Whether it has begun to answer 403 to everything. */
    boolean banned;
    /** The least gap in milliseconds, after it has asked us to slow down. */
    long slowdown;

    long guessMisses;

    void answered(WebUrl url) {
        answeredPorts |= ports(url);
        givenUpPorts &= ~ports(url);
    }

    boolean hasAnswered(WebUrl url) {
        return (answeredPorts & ports(url)) != 0;
    }

    void giveUp(WebUrl url, int status, String reason, long now) {
        givenUpPorts = ports(url) | (now < givenUpUntil ? givenUpPorts : 0);
        givenUpUntil = now + GIVE_UP_MILLIS;
        givenUpStatus = status;
        givenUpReason = reason;
    }

    /** How the URL fails without being tried, if its host has been given up. */
    Optional<Outcome.Missed> givenUp(WebUrl url, long now) {
        return (givenUpPorts & ports(url)) != 0 && now < givenUpUntil
                ? Optional.of(new Outcome.Missed(givenUpStatus, "the host never answered: " + givenUpReason, false))
                : Optional.empty();
    }

    boolean wasGivenUpBefore(long time) {
        return givenUpUntil - GIVE_UP_MILLIS < time;
    }

    void pack(Packer out) {
        out.number(answeredPorts)
                .number(givenUpPorts)
                .number(givenUpUntil)
                .number(givenUpStatus)
                .text(givenUpReason);
        out.number(parks)
                .number(failedUrls)
                .number(forbidden)
                .flag(robotsForbidden)
                .flag(banned);
        out.number(slowdown).number(guessMisses);
    }

    static HostHealth unpack(Unpacker in) {
        HostHealth health = new HostHealth();
        health.answeredPorts = in.integer();
        health.givenUpPorts = in.integer();
        health.givenUpUntil = in.number();
        health.givenUpStatus = in.integer();
        health.givenUpReason = in.text();
        health.parks = in.integer();
        health.failedUrls = in.integer();
        health.forbidden = in.integer();
        health.robotsForbidden = in.flag();
        health.banned = in.flag();
        health.slowdown = in.number();
        health.guessMisses = in.number();
        return health;
    }

    /** A DNS lookup stands for both. */
    private static int ports(WebUrl url) {
        return !url.isHttp() ? HTTP | HTTPS : url.scheme().equals("http") ? HTTP : HTTPS;
    }
}
