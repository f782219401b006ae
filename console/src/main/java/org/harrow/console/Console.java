package org.harrow.console;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.WebAccess;
import org.harrow.api.control.WebServer;
import org.harrow.console.access.Account;
import org.harrow.console.access.Doorkeeper;
import org.harrow.console.access.Perimeter;
import org.harrow.console.access.PrivateFolder;
import org.harrow.console.server.KeyFile;
import org.harrow.console.server.Whiteboard;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.servlet.whiteboard.Preprocessor;

/** Opens the port. The servlets, Harrow's own too, wait for the {@link WebAccess} that it then registers. */
@Component
public final class Console implements WebServer {
    /** Room for about 100,000 pasted seeds. */
    static final int MAX_REQUEST_BYTES = 8 << 20;

    private final BundleContext context;
    private final Jobs jobs;

    @Activate
    public Console(BundleContext context, @Reference Jobs jobs) {
        this.context = context;
        this.jobs = jobs;
    }

    @Override
    public List<String> open(Options options) throws IOException {
        InetAddress address = address(options.bind().orElse("127.0.0.1"));
        PrivateFolder folder = new PrivateFolder(options.jobsDirectory());
        Account account =
                options.auth().isPresent() ? Account.given(options.auth().get()) : Account.stored(folder);
        List<String> names = new ArrayList<>(options.hostNames());
        options.bind().filter(bind -> !bind.matches("[\\d.]+|.*:.*")).ifPresent(names::add);
        Optional<KeyFile> tls = tls(options, address, folder, names);
        tls.ifPresent(keys -> names.addAll(keys.names()));
        names.replaceAll(name -> name.toLowerCase(Locale.ROOT));

        context.registerService(
                Preprocessor.class,
                new Perimeter(List.copyOf(names), () -> jobs.directory().isPresent()),
                null);
        int port = new Whiteboard(address, tls, MAX_REQUEST_BYTES).start(options.port());
        context.registerService(WebAccess.class, new Doorkeeper(account), null);

        String host = address.isAnyLocalAddress()
                ? names.stream()
                        .filter(name -> !name.startsWith("*"))
                        .findFirst()
                        .orElse("localhost")
                : options.bind().orElse("127.0.0.1");
        String url = (tls.isPresent() ? "https://" : "http://") + (host.matches("[^\\[]*:.*") ? "[" + host + "]" : host)
                + ":" + port + "/";
        List<String> directions = new ArrayList<>();
        directions.add("The console is at " + url + " for " + account.user() + ", with " + account.hint());
        tls.ifPresent(keys -> directions.add("Its certificate has the SHA-256 fingerprint " + keys.fingerprint()));
        return directions;
    }

    static Optional<KeyFile> tls(Options options, InetAddress address, PrivateFolder folder, List<String> names)
            throws IOException {
        if (options.certificate().isPresent()) {
            return Optional.of(KeyFile.given(
                    folder,
                    options.certificate().get(),
                    options.key().orElse(options.certificate().get())));
        } else if (options.key().isPresent()) {
            throw new RefusedException("--key needs --cert");
        }
        return options.tls() || !address.isLoopbackAddress()
                ? Optional.of(KeyFile.generated(folder, names))
                : Optional.empty();
    }

    private static InetAddress address(String bind) {
        try {
            return InetAddress.getByName(bind);
        } catch (UnknownHostException e) {
            throw new RefusedException("--bind: '" + bind + "' is not an address of this machine", e);
        }
    }
}
