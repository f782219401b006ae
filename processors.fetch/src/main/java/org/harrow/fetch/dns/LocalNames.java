package org.harrow.fetch.dns;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Name;
import org.xbill.DNS.Type;
import org.xbill.DNS.hosts.HostsFileParser;

/** The addresses that the operator controls: literals, {@code dns.resolve}, localhost, the hosts file. Thread-safe. */
final class LocalNames {
    static final Setting<List<Pin>> RESOLVE = Setting.of(
                    "dns.resolve",
                    SettingType.scalar("HOST:ADDRESS", Pin::parse).list(),
                    "",
                    "Hosts with a fixed address, each as HOST:ADDRESS. DNS is not asked for them.")
            .privileged();

    static final Setting<Optional<Path>> HOSTS_FILE = Setting.of(
                    "dns.hosts-file", SettingType.PATH.optional(), "", "A hosts file to read in place of the system's.")
            .privileged();

    private static final List<InetAddress> LOCALHOST =
            List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1"));

    record Pin(String host, InetAddress address) {
        static Pin parse(String text) {
            try {
                int colon = text.indexOf(':');
                String host =
                        WebUrl.parseTyped(text.substring(0, Math.max(colon, 0))).host();
                return new Pin(
                        host, InetAddress.ofLiteral(text.substring(colon + 1).strip()));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "'" + text + "' is not HOST:ADDRESS, such as example.org:192.0.2.7", e);
            }
        }
    }

    private final Optional<Path> file;
    private final LoadingCache<String, List<InetAddress>> listed = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build(this::readHostsFile);

    private @Nullable HostsFileParser parser;

    LocalNames(JobContext job) {
        file = job.settings().get(HOSTS_FILE).map(job.jobDirectory()::resolve);
    }

    /** Empty if only DNS knows the host. */
    List<InetAddress> lookUp(WebUrl url, Settings settings) {
        List<InetAddress> fixed = fixed(url, settings);
        return fixed.isEmpty() ? listed.get(url.host()) : fixed;
    }

    /** Like {@link #lookUp}, without the hosts file. */
    static List<InetAddress> fixed(WebUrl url, Settings settings) {
        String host = url.host();
        if (url.hasIpHost()) {
            return List.of(InetAddress.ofLiteral(host));
        }
        List<InetAddress> pinned = settings.get(RESOLVE).stream()
                .filter(pin -> pin.host.equals(host))
                .map(Pin::address)
                .toList();
        return pinned.isEmpty() && isLocalhost(host) ? LOCALHOST : pinned;
    }

    /** By RFC 6761. */
    private static boolean isLocalhost(String host) {
        String name = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        return name.equals("localhost") || name.endsWith(".localhost");
    }

    private synchronized List<InetAddress> readHostsFile(String host) {
        if (parser == null) {
            parser = file.map(HostsFileParser::new).orElseGet(HostsFileParser::new);
        }
        try {
            Name name = Name.fromString(host, Name.root);
            return Stream.of(parser.getAddressForHost(name, Type.A), parser.getAddressForHost(name, Type.AAAA))
                    .flatMap(Optional::stream)
                    .toList();
        } catch (IOException _) {
            // As with the system's resolver, an unreadable file or an impossible name leaves the question to DNS.
            return List.of();
        }
    }
}
