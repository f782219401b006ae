package org.harrow.fetch.net;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Secrets;

/** A job's connections, and the watchdog over them. Any thread may use it. */
public final class Network implements AutoCloseable {
    private static final Setting<Integer> PER_ADDRESS = Setting.of(
            "http.requests-per-address",
            SettingType.range(1, 10_000),
            "8",
            "The most requests in flight to one IP address, however many hosts share it.");

    private static final Setting<Long> IDLE_CONNECTIONS = Setting.of(
            "http.idle-connections",
            SettingType.COUNT,
            "500",
            "The most connections kept open between requests. 0 gives every request a new one.");

    public static final List<Setting<?>> SETTINGS = List.of(
            PER_ADDRESS,
            IDLE_CONNECTIONS,
            Tls.VERIFY,
            Tls.TRUST,
            TimeLimits.CONNECT,
            TimeLimits.IDLE,
            TimeLimits.MAX_TIME,
            TimeLimits.MAX_STREAM_TIME,
            TimeLimits.MIN_RATE,
            TimeLimits.RATE_WINDOW);

    private static final int ADDRESSES_TRIED = 3;
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Secrets secrets;
    private final Dialer dialer;
    private final IdleConnections idle = new IdleConnections();
    private final AddressSlots slots = new AddressSlots();
    private final Set<Transfer> transfers = ConcurrentHashMap.newKeySet();
    private final Cache<InetAddress, Boolean> failedLately =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

    /** A platform thread, so that busy visits cannot keep it from running. */
    private final Thread watchdog =
            Thread.ofPlatform().daemon().name("fetch-watchdog").unstarted(this::watch);

    private volatile boolean closed;

    public Network(JobContext job) {
        secrets = Secrets.of(job);
        dialer = new Dialer(job.jobDirectory());
        watchdog.start();
    }

    /**
     * A connection for one request, once its address has room for it.
     *
     * @param addresses where the visit may connect, which binds a kept connection too; unused behind a proxy
     * @param mayReuse whether a kept connection will do
     */
    public Lease lease(Visit visit, List<InetAddress> addresses, boolean mayReuse) throws FetchFault {
        Route route = Route.of(visit, secrets);
        Optional<Connection> kept = idle.take(route);
        if (kept.isPresent()) {
            if (mayReuse
                    && kept.get().address().map(addresses::contains).orElse(true)
                    && kept.get().isQuiet()) {
                return lease(visit, route, kept.get().address(), kept);
            }
            kept.get().close();
        }
        return route.proxy().isPresent()
                ? lease(visit, route, Optional.empty(), Optional.empty())
                : leaseAny(visit, route, addresses);
    }

    private Lease leaseAny(Visit visit, Route route, List<InetAddress> addresses) throws FetchFault {
        List<InetAddress> untried = new ArrayList<>(addresses.stream()
                .filter(address -> failedLately.getIfPresent(address) == null)
                .toList());
        addresses.stream()
                .filter(address -> !untried.contains(address))
                .toList()
                .forEach(untried::add);
        for (int tried = 1; ; tried++) {
            InetAddress address = untried.removeFirst();
            try {
                Lease lease = lease(visit, route, Optional.of(address), Optional.empty());
                failedLately.invalidate(address);
                return lease;
            } catch (FetchFault fault) {
                failedLately.put(address, true);
                if (!fault.isTemporary() || visit.isCancelled() || untried.isEmpty() || tried == ADDRESSES_TRIED) {
                    throw fault;
                }
            }
        }
    }

    private Lease lease(Visit visit, Route route, Optional<InetAddress> address, Optional<Connection> kept)
            throws FetchFault {
        try {
            if (address.isPresent()) {
                slots.acquire(address.get(), visit.settings().get(PER_ADDRESS), visit);
            }
        } catch (FetchFault cancelled) {
            kept.ifPresent(Connection::close);
            throw cancelled;
        }
        Transfer transfer = new Transfer(visit.settings());
        transfers.add(transfer);
        visit.onCancel(transfer::cancel);
        Runnable release = () -> {
            transfer.end();
            transfers.remove(transfer);
            address.ifPresent(slots::release);
        };
        try {
            Instant start = Instant.now();
            long startNanos = System.nanoTime();
            Connection connection = kept.isPresent() ? kept.get() : dialer.dial(route, address, transfer);
            transfer.begin(connection.socket(), false);
            return new Lease(connection, transfer, kept.isPresent(), start, startNanos, reusable -> {
                release.run();
                if (reusable && !connection.socket().isClosed()) {
                    idle.keep(connection, visit.settings().get(IDLE_CONNECTIONS));
                } else {
                    connection.close();
                }
            });
        } catch (FetchFault | RuntimeException e) {
            release.run();
            throw e;
        }
    }

    private void watch() {
        while (!closed) {
            LockSupport.parkNanos(TICK_NANOS);
            long now = System.nanoTime();
            transfers.forEach(transfer -> transfer.check(now));
            idle.closeExpired(now);
        }
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(watchdog);
        transfers.forEach(Transfer::cancel);
        idle.close();
    }
}
