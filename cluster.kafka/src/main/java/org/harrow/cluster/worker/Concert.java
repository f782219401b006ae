package org.harrow.cluster.worker;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.harrow.api.control.EndReason;
import org.harrow.api.spi.CrawlShare;
import org.harrow.cluster.broker.Post;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;

/** Makes pausing, exclusions, limits and the end apply to the whole crawl. Every worker judges alike. For the worker's main thread. */
final class Concert {
    private final Membership member;
    private final CrawlShare share;
    private final Post post;
    private final Roster roster;
    private final CrawlClock clock;

    /** An end from before this worker joined was that of another run. */
    private final Optional<Roster.Posted<Notice.End>> earlierEnd;

    private Optional<Roster.Posted<Notice.Pause>> obeyed;
    private boolean paused;
    private long allowance = Long.MAX_VALUE;
    private boolean ending;
    private volatile List<String> excluded = List.of();

    Concert(Membership member, Post post, Roster roster) {
        this.member = member;
        this.share = member.share();
        this.post = post;
        this.roster = roster;
        this.clock = new CrawlClock(roster);
        this.earlierEnd = roster.end();
        this.obeyed = roster.pause().filter(last -> !last.notice().paused());
    }

    /** Acts on the roster, which has just been read. */
    void follow(List<Notice.Report> present) {
        CrawlShare.Standing own = share.standing();
        followExclusions();
        followPause(own.paused());
        long maxPages = Stream.concat(
                        present.stream().map(Notice.Report::maxPages),
                        Stream.of(own.limits().pages()))
                .filter(limit -> limit > 0)
                .min(Comparator.naturalOrder())
                .orElse(Long.MAX_VALUE);
        allowPages(maxPages);
        if (!roster.end().equals(earlierEnd)) {
            ending = true;
            share.end(roster.end().orElseThrow().notice().reason());
        } else if (!ending) {
            reachedLimit(own).or(() -> dryEnd(present, maxPages)).ifPresent(this::end);
        }
    }

    /** This worker's crawl has ended. Its own engine may have been the first to see a limit, which ends the others too. */
    void leave(boolean stoppedEverywhere) {
        if (stoppedEverywhere) {
            end(EndReason.STOPPED);
        } else if (!ending) {
            reachedLimit(share.standing()).ifPresent(this::end);
        }
    }

    boolean isEnding() {
        return ending;
    }

    /** From any thread. */
    boolean excludes(String pattern) {
        return excluded.contains(pattern);
    }

    Duration elapsed(CrawlShare.Standing own) {
        return clock.elapsed(own.progress().elapsed());
    }

    private void end(EndReason reason) {
        ending = true;
        var _ = post.send(new Notice.End(reason));
    }

    private void followPause(boolean pausedHere) {
        if (pausedHere != paused) {
            paused = pausedHere;
            var _ = post.send(new Notice.Pause(paused));
        } else if (roster.pause().isPresent() && !roster.pause().equals(obeyed)) {
            obeyed = roster.pause();
            paused = roster.isPaused();
            share.setPaused(paused);
        }
    }

    private void allowPages(long maxPages) {
        long others = sumOfOthers(Notice.Totals::pages);
        long before = allowance;
        allowance = maxPages == Long.MAX_VALUE ? maxPages : maxPages - others;
        share.allowPages(allowance);
        if (allowance > before) {
            share.release();
        }
    }

    private void followExclusions() {
        List<String> agreed = roster.exclusions();
        if (!agreed.equals(excluded)) {
            share.exclude(agreed);
            excluded = agreed;
        }
    }

    private long sumOfOthers(ToLongFunction<Notice.Totals> figure) {
        return roster.reports().stream()
                .filter(report -> !report.worker().equals(member.worker()))
                .map(Notice.Report::totals)
                .mapToLong(figure)
                .sum();
    }

    private Optional<EndReason> reachedLimit(CrawlShare.Standing own) {
        CrawlShare.Limits limits = own.limits();
        if (limits.bytes() > 0 && own.progress().bytes() + sumOfOthers(Notice.Totals::bytes) >= limits.bytes()) {
            return Optional.of(EndReason.BYTE_LIMIT);
        }
        boolean late = limits.time().isPositive() && elapsed(own).compareTo(limits.time()) >= 0;
        return late ? Optional.of(EndReason.TIME_LIMIT) : Optional.empty();
    }

    private Optional<EndReason> dryEnd(List<Notice.Report> present, long maxPages) {
        boolean dry = present.stream().allMatch(report -> report.activity() == Notice.Activity.IDLE)
                && Roster.isDry(
                        present,
                        member.brokers().ends(member.topics().allLinks(member.partitions()), member.patience()));
        return dry
                ? Optional.of(roster.sum(Notice.Totals::pages) >= maxPages ? EndReason.PAGE_LIMIT : EndReason.EXHAUSTED)
                : Optional.empty();
    }
}
