package org.harrow.bench.web;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.harrow.bench.measure.Timed;

/** Manuals served by one nginx process, each on several addresses. */
public final class Nginx implements Web {
    private static final Path PROGRAM = Path.of("/usr/sbin/nginx");

    /** Ends inside the http block. */
    private static final String COMMON = """
            daemon off;
            master_process off;
            pid nginx.pid;
            events { worker_connections 4096; }
            http {
              include /etc/nginx/mime.types;
              default_type application/octet-stream;
              access_log off;
              log_not_found off;
              sendfile on;
              gzip_http_version 1.0; # Heritrix speaks HTTP/1.0.
              keepalive_requests 1000000;
              client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
              uwsgi_temp_path temp; scgi_temp_path temp;
            """;

    private final List<String> seeds = new ArrayList<>();
    private final Optional<Certificate> certificate;
    private final Timed process;

    /** With {@code secure}, over TLS and with gzip coding. */
    public Nginx(Path folder, List<Manual> manuals, int copies, boolean secure) throws IOException {
        if (!Files.isExecutable(PROGRAM)) {
            throw new IOException(PROGRAM + " is missing: apt install nginx-light");
        }
        List<String> addresses = IntStream.range(0, manuals.size() * copies)
                .mapToObj(Web::address)
                .toList();
        certificate = secure ? Optional.of(Certificate.create(folder, addresses)) : Optional.empty();
        StringBuilder servers = new StringBuilder();
        certificate.ifPresent(files -> servers.append("gzip_static on; ssl_protocols TLSv1.2 TLSv1.3;\n")
                .append("ssl_certificate \"%s\"; ssl_certificate_key \"%s\";\n"
                        .formatted(files.pem(), files.keyPem())));
        for (Manual manual : manuals) {
            manual.requireInstalled();
            servers.append(
                    "server { root \"%s\";\n".formatted((secure ? manual.precompressedIn(folder) : manual).root()));
            for (String address : addresses.subList(seeds.size(), seeds.size() + copies)) {
                String authority = address + ":" + Ports.freeOn(address);
                servers.append("  listen ").append(authority).append(secure ? " ssl;\n" : ";\n");
                seeds.add((secure ? "https://" : "http://") + authority + manual.start());
            }
            servers.append("}\n");
        }
        Path file = Files.writeString(folder.resolve("nginx.conf"), COMMON + servers + "}\n");
        process = Timed.start(folder, Map.of(), List.of(PROGRAM, "-p", folder, "-e", "stderr", "-c", file));
        process.await("it listened", () -> Files.exists(folder.resolve("nginx.pid")));
    }

    @Override
    public List<String> seeds() {
        return List.copyOf(seeds);
    }

    @Override
    public Optional<Certificate> certificate() {
        return certificate;
    }

    @Override
    public void close() {
        process.close();
    }
}
