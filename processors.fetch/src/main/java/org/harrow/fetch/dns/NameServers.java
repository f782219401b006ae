package org.harrow.fetch.dns;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.FetchFault;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.NioClient;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.ResolverConfig;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.TextParseException;
import org.xbill.DNS.Type;

/** Asks recursive resolvers, starting with the one that answered last. Any thread may use it. */
final class NameServers implements AutoCloseable {
    private static final int MAX_ADDRESSES = 16;

    /** dnsjava has one selector thread for all its users, which it starts on demand. Guarded by the class. */
    private static int users;

    private volatile int preferred;

    NameServers() {
        countUsers(1);
    }

    /** Call it once. The last job to do so ends dnsjava's thread. */
    @Override
    public void close() {
        countUsers(-1);
    }

    /** Asks for IPv4 addresses, and for IPv6 ones if there are none. */
    Lookup lookUp(Visit visit) throws FetchFault {
        String host = visit.url().host();
        List<InetSocketAddress> servers = visit.settings().get(DnsFetcher.SERVERS);
        if (servers.isEmpty()) {
            servers = ResolverConfig.getCurrentConfig().servers();
        }
        String problem = "no resolver is configured; see " + DnsFetcher.SERVERS;
        int first = preferred;
        for (int tried = 0; tried < servers.size(); tried++) {
            int index = (first + tried) % servers.size();
            InetSocketAddress server = servers.get(index);
            try {
                Name name = Name.fromString(host, Name.root);
                Lookup lookup = ask(server, name, Type.A, visit);
                lookup = lookup.addresses().isEmpty() ? ask(server, name, Type.AAAA, visit) : lookup;
                preferred = index;
                if (lookup.addresses().isEmpty()) {
                    throw FetchFault.forGood(Status.UNRESOLVABLE, "DNS has no address for " + host);
                }
                return lookup;
            } catch (TextParseException _) {
                throw FetchFault.forGood(
                        Status.UNRESOLVABLE, "the host's name is too long for DNS, or has an empty part");
            } catch (IOException e) {
                problem = "the resolver " + server.getHostString() + " " + e.getMessage();
            }
        }
        throw FetchFault.forNow(Status.UNRESOLVABLE, host + " could not be looked up: " + problem);
    }

    private static synchronized void countUsers(int change) {
        users += change;
        if (users == 0) {
            NioClient.close();
        }
    }

    private static Lookup ask(InetSocketAddress server, Name name, int type, Visit visit)
            throws IOException, FetchFault {
        Message reply = send(server, Message.newQuery(Record.newRecord(name, type, DClass.IN)), visit);
        if (reply.getRcode() == Rcode.NXDOMAIN) {
            throw FetchFault.forGood(
                    Status.UNRESOLVABLE, "the host " + visit.url().host() + " does not exist (NXDOMAIN)");
        }
        if (reply.getRcode() != Rcode.NOERROR) {
            throw new IOException("answered " + Rcode.string(reply.getRcode()));
        }
        List<Record> records = reply.getSection(Section.ANSWER);
        List<InetAddress> addresses = records.stream()
                .flatMap(NameServers::addressIn)
                .limit(MAX_ADDRESSES)
                .toList();
        long timeToLive = records.stream().mapToLong(Record::getTTL).min().orElse(0);
        return new Lookup(
                addresses,
                records.stream().map(Record::toString).toList(),
                Duration.ofSeconds(timeToLive),
                Optional.of(server.getAddress()));
    }

    private static Message send(InetSocketAddress server, Message query, Visit visit) throws IOException, FetchFault {
        SimpleResolver resolver = new SimpleResolver(server);
        Duration timeout = visit.settings().get(DnsFetcher.TIMEOUT);
        resolver.setTimeout(timeout);
        // dnsjava's own timer is coarse, and starts again when a long answer moves the query to TCP.
        CompletableFuture<Message> reply = resolver.sendAsync(query, Runnable::run)
                .toCompletableFuture()
                .copy()
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
        visit.onCancel(() -> reply.cancel(false));
        try {
            return reply.join();
        } catch (CancellationException _) {
            throw FetchFault.cancelled();
        } catch (CompletionException e) {
            throw new IOException("could not be reached, or took longer than " + DnsFetcher.TIMEOUT, e);
        }
    }

    private static Stream<InetAddress> addressIn(Record record) {
        return switch (record) {
            case ARecord ipv4 -> Stream.of(ipv4.getAddress());
            case AAAARecord ipv6 -> Stream.of(ipv6.getAddress());
            default -> Stream.empty();
        };
    }
}
