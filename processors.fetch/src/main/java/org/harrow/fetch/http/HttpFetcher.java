package org.harrow.fetch.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.PageRequest;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.Masked;
import org.harrow.fetch.auth.Authenticator;
import org.harrow.fetch.auth.Logins;
import org.harrow.fetch.cookies.CookieJar;
import org.harrow.fetch.dns.AddressBook;
import org.harrow.fetch.net.Connection;
import org.harrow.fetch.net.Lease;
import org.harrow.fetch.net.Network;
import org.harrow.fetch.net.ProxyServer;
import org.harrow.fetch.net.Tls;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Fetches http and https URIs, and captures the bytes that crossed the wire. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "fetch-http", stage = Stage.FETCH, required = true, bounded = true)
public final class HttpFetcher implements Processor {
    private static final int UNAUTHORIZED = 401;

    private AddressBook addressBook;
    private CookieJar cookies;
    private Authenticator authenticator;
    private Logins logins;
    private Network network;

    @Override
    public List<Setting<?>> settings() {
        return Stream.of(
                        Network.SETTINGS,
                        ProxyServer.SETTINGS,
                        SizeLimits.SETTINGS,
                        CookieJar.SETTINGS,
                        Authenticator.SETTINGS,
                        List.of(BrowserHeaders.HEADERS))
                .<Setting<?>>flatMap(List::stream)
                .toList();
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return Stream.of(
                        Tls.check(settings, jobDirectory),
                        ProxyServer.check(settings, jobDirectory),
                        CookieJar.check(settings, jobDirectory),
                        Authenticator.check(settings, jobDirectory))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    @Initializer
    public void start(JobContext job) throws IOException {
        addressBook = AddressBook.of(job);
        cookies = new CookieJar(job);
        authenticator = new Authenticator(job);
        logins = Logins.of(job);
        network = new Network(job);
    }

    @Override
    public void stop() {
        network.close();
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.url().isHttp() && visit.capture().isEmpty();
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        try {
            List<InetAddress> addresses = addressBook.permitted(visit);
            Optional<Logins.Submission> submission = logins.submission(visit);
            Capture capture = fetch(visit, addresses, submission);
            if (capture.status() == UNAUTHORIZED && authenticator.takeChallenge(visit, capture.headers())) {
                capture = fetch(visit, addresses, submission);
            }
            if (visit.isCancelled()) {
                throw FetchFault.cancelled();
            }
            if (capture.status() == UNAUTHORIZED) {
                authenticator.reportRefusal(visit);
            }
            visit.fetched(capture);
            return Verdict.PROCEED;
        } catch (FetchFault fault) {
            return fault.reportOn(visit);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Capture fetch(Visit visit, List<InetAddress> addresses, Optional<Logins.Submission> submission)
            throws FetchFault, IOException {
        boolean signedIn = authenticator.hasSecretsFor(visit) || logins.concern(visit) || cookies.areSecret(visit);
        // A POST cannot be repeated, so it never risks a stale connection.
        for (boolean mayReuse = submission.isEmpty() && PageRequest.of(visit).isGet(); ; mayReuse = false) {
            Lease lease = network.lease(visit, addresses, mayReuse);
            Exchange exchange = new Exchange(visit, lease);
            try {
                Optional<Exchange.Response> response =
                        exchange.run(request(visit, lease.connection(), submission, signedIn), signedIn);
                if (response.isPresent()) {
                    cookies.receive(visit, response.get().unmasked(), signedIn);
                    return response.get().capture();
                }
            } finally {
                lease.end(exchange.leftConnectionReusable());
            }
        }
    }

    private Request request(
            Visit visit, Connection connection, Optional<Logins.Submission> submission, boolean signedIn)
            throws FetchFault, IOException {
        WebUrl url = visit.url();
        Optional<ProxyServer> forwarder = connection.route().forwarder();
        String target = (forwarder.isPresent() ? url.origin() : "") + url.requestTarget();
        PageRequest asked = PageRequest.of(visit);
        Request request = submission.isPresent()
                ? new Request("POST", target, submission.map(Logins.Submission::form))
                : new Request(asked.method(), target, PageRequests.body(asked));
        BrowserHeaders.addTo(request, visit);
        forwarder
                .flatMap(ProxyServer::authorization)
                .ifPresent(login -> request.set("Proxy-Authorization", Masked.authorization(login)));
        submission.ifPresent(login -> {
            request.set("Content-Type", "application/x-www-form-urlencoded");
            request.set("Origin", login.page().origin());
            request.set("Referer", BrowserHeaders.referer(login.page(), url));
        });
        connection.tlsProblem().ifPresent(problem -> {
            visit.annotate("tlsUnverified");
            visit.note("tlsProblem", problem);
        });
        if (signedIn && connection.tlsProblem().isPresent()) {
            visit.annotate(Authenticator.WITHHELD);
            if (submission.isPresent()) {
                throw FetchFault.forGood(
                        Status.CONNECT_FAILED, "a login needs a valid certificate; add its issuer to tls.trust");
            }
        } else {
            asked.headers()
                    .first("Authorization")
                    .ifPresent(token -> request.set("Authorization", Masked.authorization(token)));
            request.set("Cookie", cookies.header(visit, signedIn));
            authenticator.headers(visit, request.method()).forEach(request::set);
        }
        return request;
    }
}
