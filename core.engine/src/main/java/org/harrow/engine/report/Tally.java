package org.harrow.engine.report;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Status;
import org.harrow.engine.frontier.HostTotals;
import org.harrow.engine.frontier.SeedOutcome;
import org.harrow.engine.frontier.SeedTable;
import org.harrow.engine.state.Counters;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/** A launch's sums, committed with it. Any engine thread may add to them. */
public final class Tally {
    static final String STATUSES = "status";
    static final String MEDIA_URLS = "media-urls";
    static final String MEDIA_BYTES = "media-bytes";
    static final String SOURCES = "source";
    static final String FAILURES = "failure";

    private static final String RECORD = "totals";

    /** The sums over the whole launch. Stored in this order. */
    public enum Total {
        FETCHED,
        HTTP_ERRORS,
        FAILED,
        DISREGARDED,
        BYTES,
        DUPLICATE_URLS,
        DUPLICATE_BYTES,
        NOT_MODIFIED_URLS,
        NOT_MODIFIED_BYTES,
        SEEDS,
        SEEDS_CAPTURED,
        SEEDS_MISSED,
        SEEDS_REJECTED,
        ALERTS,
        ELAPSED_MILLIS
    }

    private final Map<Total, AtomicLong> totals = new EnumMap<>(Total.class);
    private final Counters counters;
    private final SeedTable seeds;
    private byte[] stored = new byte[0];

    public Tally(CrawlState state, Counters counters, SeedTable seeds) {
        this.counters = counters;
        this.seeds = seeds;
        Optional<Unpacker> record = state.recall(RECORD);
        for (Total total : Total.values()) {
            totals.put(total, new AtomicLong(record.map(Unpacker::number).orElse(0L)));
        }
        state.beforeCommit(() -> flush(state));
    }

    public long get(Total total) {
        return requireNonNull(totals.get(total)).get();
    }

    public void add(Total total, long amount) {
        requireNonNull(totals.get(total)).addAndGet(amount);
    }

    public SortedMap<Integer, Long> statusCounts() {
        SortedMap<Integer, Long> counts = new TreeMap<>();
        counters.group(STATUSES).forEach(count -> counts.put(Integer.valueOf(count.name()), count.value()));
        return counts;
    }

    /** Counts a URI that is done, in the atomic section that logs it. */
    public void count(LogEntry entry, long seedId) {
        int status = entry.status();
        Role role = entry.candidate().role();
        counters.add(STATUSES, Integer.toString(status), 1);
        if (status > 0) {
            add(Total.FETCHED, 1);
            add(Total.BYTES, entry.size());
            add(Total.HTTP_ERRORS, status >= 400 && isAskedFor(entry.candidate()) ? 1 : 0);
            counters.add(MEDIA_URLS, entry.mediaType(), 1);
            counters.add(MEDIA_BYTES, entry.mediaType(), entry.size());
            counters.add(
                    SOURCES,
                    entry.candidate().seed().url() + " "
                            + entry.candidate().url().host(),
                    1);
            if (entry.notes().containsKey(Notes.DUPLICATE)) {
                add(status == 304 ? Total.NOT_MODIFIED_URLS : Total.DUPLICATE_URLS, 1);
                add(status == 304 ? Total.NOT_MODIFIED_BYTES : Total.DUPLICATE_BYTES, entry.size());
            }
        } else {
            add(Status.isDisregard(status) ? Total.DISREGARDED : Total.FAILED, 1);
            if (role != Role.PREREQUISITE
                    && (!Status.isDisregard(status) || entry.candidate().isSeed())) {
                counters.add(FAILURES, entry.reason(), 1);
            }
        }
        var _ = seeds.update(seedId, outcome -> countForSeed(entry, outcome));
    }

    /** Counts a URI that is done on its host. */
    public static void countForHost(LogEntry entry, HostTotals host) {
        host.add(HostTotals.Figure.DONE, 1);
        host.add(HostTotals.Figure.URLS, entry.status() > 0 ? 1 : 0);
        host.add(HostTotals.Figure.BYTES, entry.size());
        host.add(HostTotals.Figure.ROBOTS_EXCLUDED, entry.status() == Status.ROBOTS_EXCLUDED ? 1 : 0);
        if (entry.notes().containsKey(Notes.DUPLICATE)) {
            boolean unchanged = entry.status() == 304;
            host.add(unchanged ? HostTotals.Figure.NOT_MODIFIED_URLS : HostTotals.Figure.DUPLICATE_URLS, 1);
            host.add(
                    unchanged ? HostTotals.Figure.NOT_MODIFIED_BYTES : HostTotals.Figure.DUPLICATE_BYTES, entry.size());
        }
    }

    /** Counts a link that is not followed. */
    public void countNotFollowed(LogEntry entry, long seedId) {
        if (entry.candidate().hops().endsWith(Hop.EMBED)
                && entry.candidate().url().isHttp()) {
            var _ = seeds.update(seedId, outcome -> outcome.add(SeedOutcome.Figure.EMBEDS_BLOCKED, 1));
        }
    }

    /** Whether a seed or a page with this status counts as captured. */
    static boolean isCapture(int status) {
        return status / 100 == 2 || status == 304;
    }

    private SeedOutcome countForSeed(LogEntry entry, SeedOutcome outcome) {
        Candidate candidate = entry.candidate();
        int status = entry.status();
        outcome.add(SeedOutcome.Figure.BYTES, entry.size());
        if (status == Status.TRAP) {
            outcome.add(SeedOutcome.Figure.TRAP_CUTS, 1);
        } else if (candidate.role() == Role.EMBED && isAskedFor(candidate) && (status < 0 || status >= 400)) {
            outcome.add(
                    Status.isDisregard(status) ? SeedOutcome.Figure.EMBEDS_BLOCKED : SeedOutcome.Figure.EMBEDS_MISSING,
                    1);
        }
        int hops = candidate.hops().length();
        if (!outcome.isWithdrawn()
                && (candidate.isSeed() || (hops > 0 && candidate.hops().trailingRedirects() == hops))) {
            outcome.fetched(hops, candidate.url(), status, entry.reason());
            add(Total.SEEDS_CAPTURED, isCapture(status) && outcome.markCaptured() ? 1 : 0);
            add(Total.SEEDS_MISSED, outcome.markMissed(status < 0 || status >= 400));
        }
        return outcome;
    }

    /** Whether a site or the operator named the URI, as opposed to Harrow trying its luck. */
    private static boolean isAskedFor(Candidate candidate) {
        return candidate.role() != Role.PREREQUISITE
                && candidate.role() != Role.GUESS
                && !candidate.hops().endsWith(Hop.IMPLIED);
    }

    private void flush(CrawlState state) {
        Packer out = new Packer();
        totals.values().forEach(total -> out.number(total.get()));
        if (!Arrays.equals(out.toBytes(), stored)) {
            stored = out.toBytes();
            state.remember(RECORD, out);
        }
    }
}
