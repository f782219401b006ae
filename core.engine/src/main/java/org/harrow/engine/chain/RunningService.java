package org.harrow.engine.chain;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.JobService;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Settings;

/**
 * A job's instance of a service. Unless the service is bounded, calls run on threads of its own, which can be given up
 * when it hangs, and which take its thread-locals with them when it leaves. Any thread may call it.
 */
public final class RunningService {
    /** A call into a service. */
    @FunctionalInterface
    public interface Call<T> {
        T make() throws Exception;
    }

    /** The call threw, or did not return in time. */
    public static final class FailedException extends Exception {
        private static final long serialVersionUID = 1;

        FailedException(Throwable cause) {
            super(Failures.describe(cause), cause, false, false);
        }

        Throwable failure() {
            return requireNonNull(getCause());
        }
    }

    private static final int TIMEOUT_WEIGHT = 4;
    private static final int CALLS_PER_TIMING = 16;

    private final Offer offer;
    private final JobService service;
    private final ServiceContext context;
    private final ServiceStatistics statistics;
    private final RunningServices owner;
    private final ExecutorService threads;
    private final Set<FutureTask<?>> calls = ConcurrentHashMap.newKeySet();
    private final AtomicInteger failuresInARow = new AtomicInteger();
    private final AtomicBoolean hasFailed = new AtomicBoolean();
    private volatile boolean retired;

    RunningService(Offer offer, ServiceContext context, ServiceStatistics statistics, RunningServices owner) {
        this.offer = offer;
        this.service = offer.source().obtain();
        this.context = context;
        this.statistics = statistics;
        this.owner = owner;
        this.threads = Executors.newCachedThreadPool(
                Thread.ofPlatform().name("harrow-" + offer.name()).daemon().factory());
    }

    public Offer offer() {
        return offer;
    }

    public String name() {
        return offer.name();
    }

    public JobService service() {
        return service;
    }

    public JobContext context() {
        return context;
    }

    public ServiceStatistics statistics() {
        return statistics;
    }

    public boolean isRetired() {
        return retired;
    }

    /** Makes a call, and tells the job if it fails. {@code subject} is what it was about, for the log. */
    public <T> T call(Object subject, Call<T> call) throws FailedException {
        try {
            return offer.placement().bounded() ? requireNonNull(call.make(), "it returned null") : callGuarded(call);
        } catch (Exception | LinkageError | StackOverflowError | AssertionError | OutOfMemoryError e) {
            Throwable failure = e instanceof ExecutionException ? requireNonNull(e.getCause()) : e;
            if (retired && offer.isRequired()) {
                throw new StragglerException();
            } else if (failure instanceof StragglerException straggler) {
                throw straggler;
            } else if (!retired) {
                failed(subject, failure);
            }
            throw new FailedException(failure);
        }
    }

    /** Makes and counts a call of the kind that is made for every link. The clock would cost as much as most rules do. */
    <T> T callForLink(Object subject, Call<T> call) throws FailedException {
        boolean timed = ThreadLocalRandom.current().nextInt(CALLS_PER_TIMING) == 0;
        long start = timed ? System.nanoTime() : 0;
        T answer = call(subject, call);
        ran(timed ? CALLS_PER_TIMING * (System.nanoTime() - start) : 0);
        return answer;
    }

    /** Counts a failure of the service's code, and tells the job. */
    void failed(Object subject, Throwable failure) {
        statistics.failed();
        int inARow = failuresInARow.addAndGet(failure instanceof TimeoutException ? TIMEOUT_WEIGHT : 1);
        owner.failed(this, subject, failure, !hasFailed.getAndSet(true), inARow);
    }

    /** Counts a call in which the service did its work. */
    void ran(long nanos) {
        statistics.ran(nanos);
        if (failuresInARow.get() != 0) {
            failuresInARow.set(0);
        }
    }

    /** The settings with this instance's parameters. */
    Settings view(Settings settings) {
        return context.overlay(settings);
    }

    /** The visit as this instance sees it: with its parameters, and as a copy if the call may be given up. */
    Visit view(Visit visit) {
        Settings settings = view(visit.settings());
        return offer.placement().bounded() && settings.equals(visit.settings()) ? visit : visit.fork(settings);
    }

    void start(boolean checkFirst) throws FailedException {
        try {
            lifecycle(() -> {
                List<String> problems =
                        checkFirst ? service.check(context.settings(), context.jobDirectory()) : List.of();
                if (!problems.isEmpty()) {
                    throw new RefusedException("bad setting " + String.join("; ", problems));
                }
                service.start(context);
                return true;
            });
        } catch (FailedException e) {
            release();
            throw e;
        }
    }

    /** Gives up the calls that are still running; later ones are not made. */
    void retire() {
        retired = true;
        calls.forEach(call -> call.cancel(true));
    }

    void stop() throws FailedException {
        try {
            lifecycle(() -> {
                service.stop();
                return true;
            });
        } finally {
            release();
        }
    }

    private void lifecycle(Call<Boolean> call) throws FailedException {
        try {
            var _ = offer.placement().bounded() ? call.make() : await(call);
        } catch (Exception | LinkageError e) {
            throw new FailedException(e);
        }
    }

    private void release() {
        context.close();
        threads.shutdownNow();
        offer.source().release(service);
    }

    private <T> T callGuarded(Call<T> call) throws ExecutionException, TimeoutException, InterruptedException {
        if (retired) {
            throw new CancellationException(name() + " has left");
        }
        return requireNonNull(await(call), "it returned null");
    }

    private <T> T await(Call<T> work) throws ExecutionException, TimeoutException, InterruptedException {
        Duration limit = context.settings().get(ServiceSettings.TIMEOUT);
        FutureTask<T> call = new FutureTask<>(work::make);
        calls.add(call);
        try {
            threads.execute(call);
            return call.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
            call.cancel(true);
            throw new TimeoutException("no answer within " + Quantities.formatDuration(limit) + " (services.timeout)");
        } finally {
            calls.remove(call);
        }
    }
}
