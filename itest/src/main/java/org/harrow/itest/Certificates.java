package org.harrow.itest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Self-signed certificates for loopback sites, made by the JDK's keytool once for each set of names. */
final class Certificates {
    static final String PASSWORD = "loopback";

    private static final String ALIAS = "site";
    private static final Map<String, KeyStore> MADE = new HashMap<>();

    private Certificates() {}

    /** A server's context for {@code names} in keytool's form, such as {@code ip:127.0.0.1,dns:a.test}. */
    static SSLContext serverContext(String names) throws IOException {
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(keyStore(names), PASSWORD.toCharArray());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    static void writeTrustStore(Path file, List<Site> sites) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            KeyStore trusted = KeyStore.getInstance("PKCS12");
            trusted.load(null, null);
            for (Site site : sites) {
                String names = site.certifiedNames();
                trusted.setCertificateEntry(names, keyStore(names).getCertificate(ALIAS));
            }
            trusted.store(out, PASSWORD.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    /** Writes the key for these names with its certificate, so the file serves a client as its trust store too. */
    static void writeKeyStore(Path file, String names) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            keyStore(names).store(out, PASSWORD.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static synchronized KeyStore keyStore(String names) throws IOException, GeneralSecurityException {
        KeyStore store = MADE.get(names);
        if (store == null) {
            store = generate(names);
            MADE.put(names, store);
        }
        return store;
    }

    private static KeyStore generate(String names) throws IOException, GeneralSecurityException {
        Path folder = Files.createTempDirectory("certificate-");
        Path file = folder.resolve("site.p12");
        try {
            Process keytool = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-J-XX:TieredStopAtLevel=1",
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-alias",
                            ALIAS,
                            "-dname",
                            "CN=Loopback site " + MADE.size(),
                            "-ext",
                            "san=" + names,
                            "-keystore",
                            file.toString(),
                            "-storepass",
                            PASSWORD)
                    .redirectErrorStream(true)
                    .start();
            String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
            if (keytool.onExit().join().exitValue() != 0) {
                throw new IOException("keytool failed: " + said);
            }
            return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }
}
