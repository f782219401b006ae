package org.harrow.fetch.net;

import java.nio.file.Path;
import java.util.Optional;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Secrets;

/** All that decides whether a connection can serve a request. */
public record Route(
        boolean secure, String host, int port, Optional<ProxyServer> proxy, boolean verify, Optional<Path> trustFile) {

    static Route of(Visit visit, Secrets secrets) throws FetchFault {
        WebUrl url = visit.url();
        Settings settings = visit.settings();
        return new Route(
                url.scheme().equals("https"),
                url.host(),
                url.port(),
                ProxyServer.of(settings, secrets),
                Tls.mustVerify(visit),
                settings.get(Tls.TRUST));
    }

    /** The proxy, if it reads the requests and passes them on, rather than opening a tunnel. */
    public Optional<ProxyServer> forwarder() {
        return proxy.filter(server -> !secure && server.protocol() == ProxyServer.Protocol.HTTP);
    }

    /** The host as certificates write it: without an IPv6 address's brackets or a name's final dot. */
    String bareHost() {
        return host.startsWith("[")
                ? host.substring(1, host.length() - 1)
                : host.substring(0, host.length() - (host.endsWith(".") ? 1 : 0));
    }

    @Override
    public String toString() {
        return host + ":" + port + proxy.map(server -> " through " + server).orElse("");
    }
}
