package org.harrow.fetch.dns;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.net.ProxyServer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Fetches {@code dns:} URIs, and keeps the addresses that it finds. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "fetch-dns", stage = Stage.FETCH, required = true, bounded = true)
public final class DnsFetcher implements Processor {
    static final Setting<List<InetSocketAddress>> SERVERS = Setting.of(
                    "dns.servers",
                    SettingType.scalar("address", DnsFetcher::parseServer).list(),
                    "",
                    "The resolvers to ask in place of the system's, each as ADDRESS or ADDRESS:PORT.")
            .privileged();

    static final Setting<Duration> TIMEOUT =
            Setting.of("dns.timeout", SettingType.DURATION, "5s", "How long to wait for one resolver's answer.");

    static final Setting<Duration> MIN_AGE = Setting.of(
            "dns.min-age",
            SettingType.DURATION,
            "6h",
            "How long a host's addresses are used, even if their TTL is shorter. Less than 15m counts as 15m.");

    private static final Pattern WITH_PORT = Pattern.compile("([^:]+|\\[.+]):(\\d+)");

    private AddressBook book;
    private @Nullable NameServers nameServers;

    @Override
    public List<Setting<?>> settings() {
        return List.of(SERVERS, TIMEOUT, MIN_AGE, LocalNames.RESOLVE, LocalNames.HOSTS_FILE);
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return settings.get(LocalNames.HOSTS_FILE).map(jobDirectory::resolve).stream()
                .filter(file -> !Files.isReadable(file))
                .map(file -> LocalNames.HOSTS_FILE + ": " + file + " cannot be read")
                .toList();
    }

    @Override
    @Initializer
    public void start(JobContext job) {
        book = AddressBook.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.url().scheme().equals("dns");
    }

    @Override
    public Verdict process(Visit visit) {
        // A prerequisite comes from a URI that a sheet keeps off the proxy.
        boolean proxied =
                ProxyServer.isUsed(visit.settings()) && visit.candidate().role() != Role.PREREQUISITE;
        if (proxied || visit.url().host().isEmpty()) {
            return visit.miss(Status.UNFETCHABLE, "a lookup needs a host, and none is made behind a proxy");
        }
        Instant start = Instant.now();
        String host = visit.url().host();
        try {
            List<InetAddress> local = book.localNames().lookUp(visit.url(), visit.settings());
            Lookup lookup = local.isEmpty() ? nameServers().lookUp(visit) : Lookup.local(host, local);
            visit.fetched(lookup.capture(start));
            Duration life = Collections.max(
                    List.of(lookup.timeToLive(), visit.settings().get(MIN_AGE)));
            HostAnswer found = new HostAnswer.Found(lookup.addresses());
            visit.onDone(
                    local.isEmpty()
                            ? _ -> book.answers().keep(host, found, life)
                            : _ -> book.answers().keepForThisRun(host, found, life));
            return Verdict.PROCEED;
        } catch (FetchFault fault) {
            return fault.reportOn(visit);
        }
    }

    @Override
    public synchronized void stop() {
        if (nameServers != null) {
            nameServers.close();
            nameServers = null;
        }
    }

    /** Made on first use, since loading dnsjava would slow the start of crawls that never ask DNS. */
    private synchronized NameServers nameServers() {
        if (nameServers == null) {
            nameServers = new NameServers();
        }
        return nameServers;
    }

    private static InetSocketAddress parseServer(String text) {
        try {
            Matcher withPort = WITH_PORT.matcher(text.strip());
            return withPort.matches()
                    ? new InetSocketAddress(
                            InetAddress.ofLiteral(withPort.group(1)), Integer.parseInt(withPort.group(2)))
                    : new InetSocketAddress(InetAddress.ofLiteral(text.strip()), 53);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + text + "' is not an IP address with an optional port", e);
        }
    }
}
