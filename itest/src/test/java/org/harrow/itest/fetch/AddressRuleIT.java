package org.harrow.itest.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddressRuleIT {
    @Test
    void neitherPagesNorRedirectsNorDnsLeadToARefusedAddress(@TempDir Path folder) throws IOException {
        try (Site outside = Site.plain("127.0.0.2");
                Site inside = Site.plain("127.0.0.1");
                LoopbackResolver resolver =
                        new LoopbackResolver(Map.of("site.test", "127.0.0.2", "inside.test", "127.0.0.1"))) {
            List<String> refused = Stream.of("127.0.0.1", "localhost", "inside.test", "[::ffff:7f00:1]")
                    .map(host -> "http://" + host + ":" + inside.port() + "/embed")
                    .toList();
            String local = Files.writeString(folder.resolve("local.txt"), "a local file")
                    .toUri()
                    .toString();
            outside.html(
                            "/",
                            Stream.concat(refused.stream(), Stream.of("/moved", "/file", local, "http://gone.test/"))
                                    .map(url -> "<img src='" + url + "'>")
                                    .collect(Collectors.joining()))
                    .route("/moved", Reply.redirect(302, "http://0x7f.1:" + inside.port() + "/moved"))
                    .route("/file", Reply.redirect(302, local));
            String seed = "http://site.test:" + outside.port() + "/";

            HarrowProcess.warm(folder)
                    .run(
                            "crawl",
                            seed,
                            "--out",
                            "job",
                            "--delay",
                            "0",
                            "--set",
                            "dns.servers=" + resolver.address(),
                            "--set",
                            "addresses.allow=127.0.0.2")
                    .expectExit(0);

            Archive archive = Archive.of(folder.resolve("job"));
            archive.validate();
            assertThat(inside.requested()).isEmpty();
            assertThat(archive.logged(inside.url("/moved")).annotations()).contains("addressRefused");
            for (String url : refused) {
                assertThat(archive.logged(url).status()).as(url).isEqualTo(-5002);
            }
            assertThat(archive.text("logs/crawl.jsonl")).contains("addresses.allow", "gone.test does not exist");
            assertThat(archive.logged("http://gone.test/").status()).isEqualTo(-6);
            assertThat(archive.response("dns:site.test").text()).contains("A\t127.0.0.2");
            assertThat(archive.records()).noneMatch(record -> record.text().contains("a local file"));
        }
    }
}
