package org.harrow.console.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.harrow.api.control.RefusedException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.servlet.runtime.HttpServiceRuntime;

/** Felix's Jetty bundle, which is installed but not started until its address is known. */
public record Whiteboard(InetAddress address, Optional<KeyFile> tls, int maxRequestBytes) {
    private static final String HTTP = "org.apache.felix.http.";
    private static final String HTTPS = "org.apache.felix.https.";

    /** Returns the port. A port that was asked for must be free; the default one gives way to any other. */
    public int start(OptionalInt asked) {
        int wanted = asked.orElse(tls.isPresent() ? 8443 : 8080);
        try {
            return listen(wanted);
        } catch (IOException e) {
            if (asked.isEmpty()) {
                return start(OptionalInt.of(0));
            }
            throw new RefusedException(
                    "cannot listen on port " + wanted + " of " + address.getHostAddress() + ": " + e.getMessage(), e);
        }
    }

    private int listen(int port) throws IOException {
        // Jetty only logs why it cannot listen, so the system is asked first.
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(address, port));
        }
        Bundle jetty = FrameworkUtil.getBundle(HttpServiceRuntime.class);
        // Without Configuration Admin, the bundle reads the framework's properties, and those of the system after them.
        properties(port).forEach(System::setProperty);
        try {
            jetty.start();
            ServiceReference<?> runtime = jetty.getBundleContext().getServiceReference(HttpServiceRuntime.class);
            if (runtime != null
                    && runtime.getProperty("osgi.http.endpoint") instanceof String[] urls
                    && urls.length > 0) {
                return Integer.parseInt(
                        urls[0].substring(urls[0].lastIndexOf(':') + 1).replace("/", ""));
            }
            jetty.stop();
            throw new IOException("Jetty did not start (JAVA_OPTS=-Dharrow.debug=true shows why)");
        } catch (BundleException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Map<String, String> properties(int port) {
        Map<String, String> properties = new HashMap<>();
        properties.put(HTTP + "host", address.getHostAddress());
        properties.put(HTTP + "enable", String.valueOf(tls.isEmpty()));
        properties.put(HTTPS + "enable", String.valueOf(tls.isPresent()));
        properties.put("org.osgi.service.http.port" + (tls.isPresent() ? ".secure" : ""), String.valueOf(port));
        properties.put(HTTP + "jetty.sendServerHeader", "false");
        // The perimeter refuses ambiguous paths instead, with the one exception that Heritrix's clients need.
        properties.put("org.eclipse.jetty.UriComplianceMode", "LEGACY");
        properties.put(HTTP + "jetty.threadpool.max", "48");
        properties.put(HTTP + "jetty.maxFormSize", String.valueOf(maxRequestBytes));
        properties.put(HTTP + "jetty.requestSizeLimit", String.valueOf(maxRequestBytes));
        tls.ifPresent(keys -> {
            properties.put(HTTPS + "keystore", keys.file().toString());
            properties.put(HTTPS + "keystore.type", "PKCS12");
            properties.put(HTTPS + "keystore.password", KeyFile.PASSWORD);
            properties.put(HTTPS + "keystore.key.password", KeyFile.PASSWORD);
            // The Host check knows more names than the certificate does: any address, for one.
            properties.put(HTTPS + "ssl.sni.hostCheck", "false");
        });
        return properties;
    }
}
