package org.harrow.itest.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsIT {
    @TempDir
    Path folder;

    @Test
    void crawlsAVerifiedSiteWithItsCookiesAndRobotsRules() throws IOException {
        try (Site site = Site.tls("127.0.0.1", "www.secure.test")) {
            site.route("/robots.txt", Reply.of("text/plain", "User-agent: harrow\nDisallow: /no"))
                    .route(
                            "/",
                            Reply.html("<a href=/yes>a</a><a href=/no>b</a>")
                                    .withHeader("Set-Cookie", "k=1; Domain=secure.test; Secure"))
                    .page("/yes");
            String origin = "https://www.secure.test:" + site.port();

            HarrowProcess.in(folder)
                    .trusting(site)
                    .run(
                            "crawl",
                            origin + "/",
                            "--out",
                            "job",
                            "--delay",
                            "0",
                            "--resolve",
                            "www.secure.test:127.0.0.1")
                    .expectExit(0);

            Archive archive = Archive.of(folder.resolve("job"));
            archive.validate();
            assertThat(site.requested())
                    .startsWith("/robots.txt", "/")
                    .contains("/yes")
                    .doesNotContain("/no");
            assertThat(archive.logged(origin + "/no").status()).isEqualTo(-9998);
            assertThat(archive.records("request"))
                    .filteredOn(record -> record.url().endsWith("/yes"))
                    .singleElement()
                    .satisfies(request ->
                            assertThat(request.text()).contains("Cookie: k=1\r\n", "Referer: " + origin + "/\r\n"));
        }
    }

    @Test
    void namesTheSettingForABadCertificateAndASheetCapturesItAnyway() throws IOException {
        try (Site site = Site.tls().page("/old/")) {
            HarrowProcess refused =
                    HarrowProcess.warm(folder).run("crawl", site.url("/old/"), "--out", "strict", "--delay", "0");
            assertThat(refused.expectExit(3).console()).contains("self-signed", "tls.verify");
            assertThat(site.requested()).isEmpty();

            Path job = Files.createDirectory(folder.resolve("job"));
            Files.writeString(job.resolve("job.yaml"), """
                    seeds: {urls: ["%1$s"]}
                    sheets:
                      - {match: ["%1$s"], set: {tls.verify: false}}
                    """.formatted(site.url("/old/")));
            HarrowProcess.warm(folder)
                    .run("crawl", "--out", "job", "--delay", "0")
                    .expectExit(0);

            assertThat(Archive.of(job).logged(site.url("/old/")).annotations()).contains("tlsUnverified");
        }
    }
}
