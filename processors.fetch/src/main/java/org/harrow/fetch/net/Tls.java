package org.harrow.fetch.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.StandardConstants;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.TrustAllStrategy;
import org.apache.hc.core5.ssl.SSLContexts;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.fetch.FetchFault;
import org.jspecify.annotations.Nullable;

/** Makes TLS connections. Nothing is loaded before the first one. Any thread may use it. */
public final class Tls {
    static final Setting<Boolean> VERIFY = Setting.of(
            "tls.verify",
            SettingType.BOOLEAN,
            "true",
            "Whether a site's certificate must be valid. If false, sites with a bad one are captured anyway, marked"
                    + " tlsUnverified, and sent no credentials.");

    static final Setting<Optional<Path>> TRUST = Setting.of(
                    "tls.trust",
                    SettingType.PATH.optional(),
                    "",
                    "A PEM or DER file of certificates to trust besides the JDK's, such as your organization's CA.")
            .privileged();

    /** On a prerequisite: its dependant needs no valid certificate, by a sheet that may not cover the prerequisite. */
    private static final Attribute<Boolean> LENIENT = Attribute.flag("lenient-tls", Attribute.Inheritance.NONE);

    private static final int CACHED_SESSIONS = 1000;

    /** The server's certificate did not prove that it is the host. */
    static final class Unverified extends IOException {
        private static final long serialVersionUID = 1;

        Unverified(String problem) {
            super(problem);
        }
    }

    /** SNIHostName refuses the underscores that browsers send. */
    private static final class ServerName extends SNIServerName {
        ServerName(String host) {
            super(StandardConstants.SNI_HOST_NAME, host.getBytes(US_ASCII));
        }
    }

    private final Path jobDirectory;
    private final Map<Optional<Path>, SSLContext> verifying = new HashMap<>();

    /** A context of its own, so that an unverified session is never resumed as a verified one. */
    private @Nullable SSLContext trusting;

    Tls(Path jobDirectory) {
        this.jobDirectory = jobDirectory;
    }

    public static List<String> check(Settings settings, Path jobDirectory) {
        try {
            extraCertificates(settings.get(TRUST).map(jobDirectory::resolve));
            return List.of();
        } catch (GeneralSecurityException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    /** The prerequisite, verified no more strictly than the visit that needs it. */
    public static Outlink asLenientAs(Visit dependant, Outlink prerequisite) {
        return mustVerify(dependant) ? prerequisite : prerequisite.with(LENIENT, true);
    }

    static boolean mustVerify(Visit visit) {
        return visit.settings().get(VERIFY) && !visit.candidate().attributes().isSet(LENIENT);
    }

    SSLSocket handshake(Socket socket, Route route, boolean verify) throws IOException {
        String host = route.bareHost();
        SSLSocket secured =
                (SSLSocket) context(route, verify).getSocketFactory().createSocket(socket, host, route.port(), true);
        SSLParameters parameters = secured.getSSLParameters();
        boolean literal = host.contains(":") || host.chars().allMatch(c -> c == '.' || Character.isDigit(c));
        parameters.setServerNames(literal ? List.of() : List.of(new ServerName(host)));
        parameters.setApplicationProtocols(new String[] {"http/1.1"});
        secured.setSSLParameters(parameters);
        try {
            secured.startHandshake();
        } catch (SSLException e) {
            throw e.getCause() instanceof CertificateException ? new Unverified(certificateProblem(e)) : e;
        }
        if (verify) {
            try {
                new DefaultHostnameVerifier()
                        .verify(host, (X509Certificate) secured.getSession().getPeerCertificates()[0]);
            } catch (SSLException _) {
                throw new Unverified("it is for another host");
            }
        }
        return secured;
    }

    private static String certificateProblem(SSLException failure) {
        String problem = FetchFault.describe(failure);
        if (problem.startsWith("NotAfter") || problem.startsWith("NotBefore")) {
            return "it has expired or is not valid yet (" + problem + ")";
        }
        return problem.contains("certification path")
                ? "it is self-signed, or its issuer is unknown or missing"
                : problem;
    }

    private synchronized SSLContext context(Route route, boolean verify) throws IOException {
        try {
            SSLContext context = verify ? verifying.get(route.trustFile()) : trusting;
            if (context == null) {
                if (verify) {
                    context = SSLContexts.custom()
                            .loadTrustMaterial(anchors(route.trustFile()), null)
                            .build();
                    verifying.put(route.trustFile(), context);
                } else {
                    context = SSLContexts.custom()
                            .loadTrustMaterial(TrustAllStrategy.INSTANCE)
                            .build();
                    trusting = context;
                }
                context.getClientSessionContext().setSessionCacheSize(CACHED_SESSIONS);
            }
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(e.getMessage());
        }
    }

    /** Null stands for the JDK's own. */
    private @Nullable KeyStore anchors(Optional<Path> file) throws GeneralSecurityException, IOException {
        if (file.isEmpty()) {
            return null;
        }
        TrustManagerFactory system = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        system.init((KeyStore) null);
        List<Certificate> certificates = new ArrayList<>(extraCertificates(file.map(jobDirectory::resolve)));
        certificates.addAll(List.of(((X509TrustManager) system.getTrustManagers()[0]).getAcceptedIssuers()));
        KeyStore anchors = KeyStore.getInstance(KeyStore.getDefaultType());
        anchors.load(null, null);
        for (Certificate certificate : certificates) {
            anchors.setCertificateEntry(String.valueOf(anchors.size()), certificate);
        }
        return anchors;
    }

    private static Collection<? extends Certificate> extraCertificates(Optional<Path> file)
            throws GeneralSecurityException {
        if (file.isEmpty()) {
            return List.of();
        }
        try (InputStream in = Files.newInputStream(file.get())) {
            Collection<? extends Certificate> certificates =
                    CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (certificates.isEmpty()) {
                throw new CertificateException();
            }
            return certificates;
        } catch (IOException e) {
            throw new GeneralSecurityException(TRUST + ": " + file.get() + " cannot be read", e);
        } catch (CertificateException e) {
            throw new GeneralSecurityException(
                    TRUST + ": " + file.get() + " holds no certificates in PEM or DER form", e);
        }
    }
}
