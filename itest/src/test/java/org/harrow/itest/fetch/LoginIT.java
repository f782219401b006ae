package org.harrow.itest.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginIT {
    private static final String FORM =
            "<form method=post><input type=hidden name=token value=t1><input name=user><input type=password name=pass></form>";

    @TempDir
    Path folder;

    @Test
    void getsInEveryWayAndLeavesNoSecretInTheJobFolder() throws IOException {
        try (Site basic = Site.tls("127.0.0.2");
                Site club = Site.plain("127.0.0.3");
                Site imported = Site.plain("127.0.0.4");
                Site api = Site.plain("127.0.0.5");
                Site userinfo = Site.plain("127.0.0.6");
                Site elsewhere = Site.plain("127.0.0.7")) {
            Reply challenge = Reply.status(401).withHeader("WWW-Authenticate", "Basic realm=\"r\"");
            Reply leave = Reply.redirect(302, elsewhere.url("/picture"));
            basic.otherwise(guarded("Authorization", base64("ann:hush-basic"), challenge))
                    .route("/leave", leave);
            userinfo.otherwise(guarded("Authorization", base64("ann:hush-userinfo"), challenge))
                    .route("/leave", leave);
            imported.otherwise(guarded("Cookie", "sid=hush-imported", Reply.status(403)))
                    .route("/leave", leave);
            api.otherwise(guarded("X-Key", "hush-header", Reply.status(403))).route("/leave", leave);
            club.otherwise(guarded("Cookie", "sid=hush-session", Reply.redirect(302, "/login")))
                    .route("/leave", leave)
                    .route("/robots.txt", Reply.status(404))
                    .route("/login", exchange -> {
                        String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                        boolean right = form.contains("token=t1") && form.contains("pass=hush-form");
                        (right
                                        ? Reply.redirect(303, "/").withHeader("Set-Cookie", "sid=hush-session")
                                        : Reply.html(FORM))
                                .handle(exchange);
                    });
            Files.writeString(folder.resolve("cookies.txt"), "127.0.0.4\tFALSE\t/\tFALSE\t0\tsid\thush-imported\n");
            Path job = Files.createDirectory(folder.resolve("job"));
            Files.writeString(job.resolve("job.yaml"), """
                    seeds: {urls: ["%1$s", "%2$s", "%3$s", "%4$s"]}
                    auth:
                      credentials: [{origin: "%1$s", user: ann, password: hush-basic}]
                      forms: [{page: "%2$slogin", fields: {user: ann, pass: "env:CLUB"}}]
                    cookies: {file: ../cookies.txt}
                    sheets:
                      - match: ["%4$s"]
                        set: {http.secret-headers: {"%4$s": {X-Key: hush-header}}}
                    """.formatted(
                            basic.url("/"), club.url("/"), imported.url("/"), api.url("/")));
            Files.writeString(folder.resolve("seeds.txt"), userinfo.url("/").replace("://", "://ann:hush-userinfo@"));

            HarrowProcess crawl = HarrowProcess.in(folder)
                    .trusting(basic)
                    .env("CLUB", "hush-form")
                    .run("crawl", "--out", "job", "--seeds", "seeds.txt", "--delay", "0")
                    .expectExit(0);

            Archive archive = Archive.of(job);
            archive.validate();
            for (Site site : List.of(basic, club, imported, api, userinfo)) {
                assertThat(archive.response(site.url("/inner")).body()).contains("members only");
            }
            assertThat(elsewhere.requested()).contains("/picture");
            assertThat(elsewhere.requests())
                    .flatExtracting(request -> request.headers().keySet())
                    .doesNotContain("Authorization", "Cookie", "X-key");
            assertThat(crawl.console()).doesNotContain("hush");
            assertThat(filesHolding(job, "hush-(?!userinfo)|" + base64("ann:hush-")))
                    .containsExactly(job.resolve("job.yaml"));
            // A seed must be stored whole for the crawl to continue.
            assertThat(filesHolding(job, "hush-userinfo")).allMatch(file -> file.startsWith(job.resolve("state")));
            assertThat(Files.getPosixFilePermissions(job.resolve("state")))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    private static HttpHandler guarded(String header, String secret, Reply refusal) {
        return exchange -> {
            String value =
                    Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(header), "");
            (value.contains(secret) ? Reply.html("members only <a href=/inner>a</a><img src=/leave>") : refusal)
                    .handle(exchange);
        };
    }

    private static List<Path> filesHolding(Path job, String regex) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(job)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (InputStream stored = Files.newInputStream(file);
                        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
                    String text = new String(in.readAllBytes(), ISO_8859_1);
                    if (Pattern.compile(regex).matcher(text).find()) {
                        found.add(file);
                    }
                }
            }
        }
        return found;
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
