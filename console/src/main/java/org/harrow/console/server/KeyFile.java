package org.harrow.console.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.harrow.api.control.RefusedException;
import org.harrow.console.access.PrivateFolder;

/** A key and its certificate in the form that Jetty reads. The file's permissions protect it, not its password. */
public record KeyFile(Path file, X509Certificate certificate) {
    static final String PASSWORD = "harrow";

    private static final String ALIAS = "console";
    private static final Integer DNS_NAME = 2;

    /** The self-signed one of earlier starts, unless it has expired or lacks one of the names. */
    public static KeyFile generated(PrivateFolder folder, List<String> names) throws IOException {
        Path file = folder.resolve("generated.p12");
        try {
            if (Files.exists(file)) {
                KeyFile kept = read(file);
                if (kept.certificate.getNotAfter().toInstant().isAfter(Instant.now())
                        && kept.names().containsAll(names)) {
                    return kept;
                }
            }
            Path draft = folder.resolve("generated.p12.new");
            runKeytool(draft, names);
            folder.write("generated.p12", Files.readAllBytes(draft));
            Files.delete(draft);
            KeyFile made = read(file);
            String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(made.certificate.getEncoded());
            folder.write(
                    "certificate.pem",
                    ("-----BEGIN CERTIFICATE-----\n" + base64 + "\n-----END CERTIFICATE-----\n").getBytes(UTF_8));
            return made;
        } catch (GeneralSecurityException | IOException e) {
            throw new RefusedException("no certificate can be kept in " + file + ": " + e.getMessage(), e);
        }
    }

    /** From PEM files, which may be one and the same. */
    public static KeyFile given(PrivateFolder folder, Path certificates, Path key) throws IOException {
        try {
            List<Certificate> chain = new ArrayList<>();
            for (byte[] der : blocks(certificates, "CERTIFICATE", "")) {
                chain.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der)));
            }
            byte[] der = blocks(
                            key,
                            "PRIVATE KEY",
                            "; name the key with --key, and convert an encrypted or older one with 'openssl pkey -in OLD -out NEW'")
                    .getFirst();
            PrivateKey secret = KeyFactory.getInstance(
                            chain.getFirst().getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(der));
            if (!arePair(secret, chain.getFirst())) {
                throw new RefusedException(
                        "the key in " + key + " does not belong to the first certificate in " + certificates);
            }
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(ALIAS, secret, PASSWORD.toCharArray(), chain.toArray(Certificate[]::new));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            store.store(bytes, PASSWORD.toCharArray());
            return new KeyFile(folder.write("given.p12", bytes.toByteArray()), (X509Certificate) chain.getFirst());
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new RefusedException(certificates + " and its key cannot be used: " + e.getMessage(), e);
        }
    }

    /** The host names that the certificate is for, wildcards included. */
    public List<String> names() {
        try {
            return Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                    .filter(name -> DNS_NAME.equals(name.getFirst()))
                    .map(name -> name.get(1).toString())
                    .toList();
        } catch (GeneralSecurityException e) {
            throw new RefusedException("the certificate's names cannot be read: " + e.getMessage(), e);
        }
    }

    /** SHA-256, as browsers show it. */
    public String fingerprint() {
        try {
            return HexFormat.ofDelimiter(":")
                    .withUpperCase()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyFile read(Path file) throws IOException, GeneralSecurityException {
        return new KeyFile(file, (X509Certificate)
                KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()).getCertificate(ALIAS));
    }

    /** The JDK has no public API that signs a certificate. Apple's systems accept 825 days at the most. */
    private static void runKeytool(Path file, List<String> names) throws IOException {
        Files.deleteIfExists(file);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(
                List.of("-genkeypair -keyalg EC -groupname secp256r1 -validity 800 -dname CN=Harrow -storetype PKCS12"
                        .split(" ")));
        command.addAll(List.of(
                "-alias",
                ALIAS,
                "-storepass",
                PASSWORD,
                "-keystore",
                file.toString(),
                "-ext",
                "EKU=serverAuth",
                "-ext"));
        command.add("SAN=ip:127.0.0.1,ip:::1,dns:localhost"
                + String.join("", names.stream().map(name -> ",dns:" + name).toList()));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.onExit().join().exitValue() != 0) {
            throw new IOException(said.strip());
        }
    }

    private static boolean arePair(PrivateKey key, Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }

    private static List<byte[]> blocks(Path pem, String label, String advice) throws IOException {
        if (!Files.isRegularFile(pem) || !Files.isReadable(pem)) {
            throw new RefusedException(pem + " is not a file that can be read");
        }
        List<byte[]> blocks = Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                .matcher(Files.readString(pem, ISO_8859_1))
                .results()
                .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                .toList();
        if (blocks.isEmpty()) {
            throw new RefusedException(pem + " has no 'BEGIN " + label + "'" + advice);
        }
        return blocks;
    }
}
