package org.harrow.bench.web;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.harrow.bench.measure.Timed;

/** A self-signed certificate, in the forms that nginx, wget and Java read. */
public record Certificate(Path pem, Path keyPem, Path trustStore) {
    public static final String PASSWORD = "loopback";

    private static final String ALIAS = "sites";

    static Certificate create(Path folder, List<String> addresses) throws IOException {
        Path keys = folder.resolve("keys.p12");
        List<Object> command = new ArrayList<>(List.of(Timed.jdkTool("keytool"), "-genkeypair", "-keyalg", "EC"));
        command.addAll(List.of("-groupname", "secp256r1", "-alias", ALIAS, "-dname", "CN=Benchmark", "-ext", "bc:c"));
        command.addAll(List.of("-ext", addresses.stream().collect(Collectors.joining(",ip:", "san=ip:", ""))));
        command.addAll(List.of("-keystore", keys, "-storepass", PASSWORD));
        Timed.run(folder, command);

        var made = new Certificate(folder.resolve("sites.pem"), folder.resolve("key.pem"), folder.resolve("trust.p12"));
        try (OutputStream out = Files.newOutputStream(made.trustStore)) {
            KeyStore store = KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray());
            writePem(made.pem, "CERTIFICATE", store.getCertificate(ALIAS).getEncoded());
            writePem(
                    made.keyPem,
                    "PRIVATE KEY",
                    store.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded());
            KeyStore trusted = KeyStore.getInstance("PKCS12");
            trusted.load(null, null);
            trusted.setCertificateEntry(ALIAS, store.getCertificate(ALIAS));
            trusted.store(out, PASSWORD.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
        return made;
    }

    private static void writePem(Path file, String label, byte[] encoded) throws IOException {
        String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(encoded);
        Files.writeString(file, "-----BEGIN " + label + "-----\n" + base64 + "\n-----END " + label + "-----\n");
    }
}
