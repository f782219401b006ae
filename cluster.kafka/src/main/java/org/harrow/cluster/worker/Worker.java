package org.harrow.cluster.worker;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.CrawlShare;
import org.harrow.api.spi.News;
import org.harrow.api.spi.Peers;
import org.harrow.cluster.ClusterSettings;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Feed;
import org.harrow.cluster.broker.KafkaFailures;
import org.harrow.cluster.broker.Post;
import org.harrow.cluster.broker.Roster;
import org.harrow.cluster.wire.Notice;

/** This job as a member of a cluster. One thread reads and reports, one sends, and one watches the lease. */
public final class Worker implements Peers {
    private static final Duration ROUND = Duration.ofMillis(500);
    private static final Duration QUICK_ROUND = Duration.ofMillis(100);
    private static final Duration AFTER_FAULT = Duration.ofMillis(100);
    private static final Duration LAST_WORDS = Duration.ofSeconds(10);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

    private final Membership member;
    private final CrawlShare share;
    private final Post post;
    private final Feed control;
    private final Roster roster;
    private final Sender sender;
    private final ScopeFeed scope;
    private final Holdings holdings;
    private final Lease lease;
    private final Concert concert;
    private final Overload overload;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    /** Whether the scope is whole and the limits are known. */
    private volatile boolean informed;

    private volatile boolean reading = true;
    private volatile boolean open = true;
    private long nextRound = System.nanoTime();
    private Future<?> lastReport = CompletableFuture.completedFuture(true);

    private Worker(Membership member, Post post, Feed control, Roster roster) {
        this.member = member;
        this.share = member.share();
        this.post = post;
        this.control = control;
        this.roster = roster;
        this.sender = new Sender(member, post);
        this.scope = new ScopeFeed(member);
        this.holdings = new Holdings(member, sender, scope, roster);
        this.lease = new Lease(member);
        this.concert = new Concert(member, post, roster);
        this.overload = new Overload(member.worker(), roster);
    }

    /** Joins the crawl that the job's settings name, or throws {@link RefusedException}. */
    public static Worker join(JobContext job) throws IOException {
        Settings settings = job.settings();
        return Brokers.call(settings, () -> {
            List<Runnable> undo = new ArrayList<>();
            try {
                String name = Admission.workerName(job);
                Brokers brokers = new Brokers(settings, job.jobDirectory());
                undo.add(brokers::close);
                int partitions = brokers.createTopics(
                        settings.get(ClusterSettings.PARTITIONS), settings.get(ClusterSettings.REPLICAS));
                Post post = new Post(brokers, name);
                undo.add(post::close);
                Feed control = new Feed(brokers, brokers.topics().control(), 0);
                undo.add(control::close);
                Admission admission = new Admission(job, brokers, post, control, new Roster());
                admission.admit(partitions);
                Membership member =
                        new Membership(job, brokers, name, partitions, settings.get(ClusterSettings.SESSION_TIMEOUT));
                Worker worker = new Worker(member, post, control, admission.roster());
                undo.addAll(List.of(worker.scope::close, worker.holdings::close));
                job.share().join(worker);
                admission.publish(worker.report(Notice.Activity.BUSY, List.of()));
                undo.clear();
                return worker;
            } finally {
                undo.reversed().forEach(Runnable::run);
            }
        });
    }

    @Override
    public String worker() {
        return member.worker();
    }

    @Override
    public boolean mayFetch() {
        return informed && reading && lease.allowsFetching();
    }

    @Override
    public boolean owns(String queueKey) {
        return holdings.owns(queueKey);
    }

    @Override
    public void tell(List<News> news) {
        sender.tell(news);
    }

    @Override
    public void exclude(String pattern) {
        long deadline = System.nanoTime() + Brokers.FIRST_CONTACT.toNanos();
        if (reading) {
            var _ = post.send(new Notice.Exclusion(pattern, true));
        }
        while (!concert.excludes(pattern)) {
            if (!reading || System.nanoTime() - deadline > 0) {
                throw new RefusedException(
                        "Kafka has not confirmed the exclusion; 'harrow cluster' shows whether it is in force");
            }
            LockSupport.parkNanos(AFTER_FAULT.toNanos());
        }
    }

    @Override
    public void begin() {
        share.hold("");
        repeat("reader", () -> reading, this::step);
        repeat("sender", () -> open, sender::step);
        repeat("lease", () -> open, lease::watch);
    }

    @Override
    public void finish(boolean everywhere) {
        stopReading();
        concert.leave(everywhere);
        Duration patience = lease.isHeld() ? LAST_WORDS : Duration.ZERO;
        if (!sender.flush(patience)) {
            member.job()
                    .alert(
                            "Kafka has not acknowledged this worker's last pages. They are sent when it runs again; until then others may fetch them again");
        }
        var _ = post.send(report(Notice.Activity.LEFT, List.of()));
        disconnect(patience);
    }

    /** For when the service leaves. Unless the crawl has finished, it holds until the service is back. */
    public void close() {
        if (open) {
            stopReading();
            // The group must not hand on a host that is still being fetched from.
            share.recall(_ -> true, Duration.ZERO);
            disconnect(Duration.ZERO);
            share.hold("this worker has left its cluster");
        }
    }

    /** Waits for one of the worker's threads, though not without end: it may be waiting for a missing service. */
    static void join(Thread thread) {
        try {
            var _ = thread.join(STOP_LIMIT);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private void step() {
        if (System.nanoTime() - nextRound >= 0) {
            nextRound = System.nanoTime() + ROUND.toNanos();
            try {
                round();
            } finally {
                // The group is not neglected, however long a round takes.
                holdings.step();
            }
        } else {
            holdings.step();
        }
    }

    /** Commits, renews the lease, hears the others and reports to them. */
    private void round() {
        sender.commit();
        long askedAt = System.nanoTime();
        long controlEnd = member.brokers().end(member.topics().control(), member.patience());
        try {
            holdings.commit();
            lease.renew(askedAt);
        } catch (RebalanceInProgressException | CommitFailedException _) {
            // The next poll says which partitions are left.
        }
        boolean current = control.readTo(controlEnd, member.patience(), roster::read);
        List<Notice.Report> present = roster.present(member.session());
        if (current) {
            concert.follow(present);
        }
        informed = current
                && scope.catchUp()
                && !share.standing().progress().loadingSeeds()
                && present.stream().noneMatch(other -> scope.isLoading(other.worker()));
        holdings.forget(present.stream()
                .filter(other -> !other.worker().equals(worker()))
                .flatMap(other -> other.claims().stream())
                .map(Notice.Claim::partition));
        CrawlShare.Standing standing = share.standing();
        keepPace(standing, present);
        if (lastReport.isDone()) {
            Future<?> earlier = lastReport;
            // The standing was taken first, since work moves from the frontier to the outbox.
            boolean idle = informed && standing.idle() && sender.isEmpty() && !holdings.isSweeping();
            lastReport = post.send(report(idle ? Notice.Activity.IDLE : Notice.Activity.BUSY, holdings.claims()));
            var _ = Brokers.await(earlier);
        }
    }

    /** Sheds load and batches more when all connections are in use; hurries when the others may be waiting to end. */
    private void keepPace(CrawlShare.Standing standing, List<Notice.Report> present) {
        // A connection that has just come free is not taken again at once.
        boolean saturated =
                standing.progress().inFlight() * 4L >= standing.limits().connections() * 3L;
        sender.setSaturated(saturated);
        if (overload.callsForRebalance(present, saturated, concert.elapsed(standing))) {
            holdings.rebalance();
        }
        boolean takenForBusy = present.stream()
                .anyMatch(report -> report.worker().equals(worker()) && report.activity() == Notice.Activity.BUSY);
        if (concert.isEnding() || (informed && standing.idle() && takenForBusy && !holdings.isSweeping())) {
            nextRound = System.nanoTime() + QUICK_ROUND.toNanos();
        }
    }

    private Notice.Report report(Notice.Activity activity, List<Notice.Claim> claims) {
        CrawlShare.Standing standing = share.standing();
        return new Notice.Report(
                worker(),
                activity,
                Notice.Totals.of(standing.progress(), concert.elapsed(standing)),
                standing.limits().pages(),
                claims);
    }

    private void repeat(String name, BooleanSupplier goOn, Runnable step) {
        Thread thread = Brokers.thread(name, () -> {
            while (goOn.getAsBoolean()) {
                try {
                    step.run();
                } catch (RetriableException | CancellationException _) {
                    LockSupport.parkNanos(AFTER_FAULT.toNanos());
                } catch (RuntimeException | Error e) {
                    if (open) {
                        share.fail(
                                e instanceof KafkaException kafka
                                        ? KafkaFailures.explained(member.job().settings(), kafka)
                                        : e);
                    }
                    return;
                }
            }
        });
        threads.add(thread);
        thread.start();
    }

    private void stopReading() {
        reading = false;
        threads.stream().findFirst().ifPresent(Worker::join);
    }

    private void disconnect(Duration patience) {
        open = false;
        post.close(patience);
        threads.forEach(Worker::join);
        try (Brokers _ = member.brokers();
                control;
                scope) {
            holdings.close();
        } catch (KafkaException _) {
            // The group notices when the session ends.
        }
    }
}
