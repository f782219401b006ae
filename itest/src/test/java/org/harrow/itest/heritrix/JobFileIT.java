package org.harrow.itest.heritrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.itest.heritrix.StockJob.CXML;
import static org.harrow.itest.heritrix.StockJob.NO_DELAY;
import static org.harrow.itest.heritrix.StockJob.crawl;
import static org.harrow.itest.heritrix.StockJob.stock;
import static org.harrow.itest.heritrix.StockJob.write;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.itest.Archive;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Reply;
import org.harrow.itest.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the beans of a crawler-beans.cxml do to a crawl. */
class JobFileIT {
    private static final String SHEETS_AND_LOGINS = """
            <bean id="german" class="org.archive.spring.Sheet"><property name="map"><map>
              <entry key="fetchHttp.acceptHeaders"><list><value>Accept-Language: de</value></list></entry>
            </map></property></bean>
            <bean class="org.archive.crawler.spring.DecideRuledSheetAssociation">
              <property name="rules"><bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
                <property name="regex" value=".*/b"/>
              </bean></property>
              <property name="targetSheetNames"><list><value>german</value></list></property>
            </bean>
            <bean class="org.archive.crawler.spring.SurtPrefixesSheetAssociation">
              <property name="surtPrefixes"><list><value>http://(test,slow,</value></list></property>
              <property name="targetSheetNames"><list><value>veryPolite</value><value>smallBudget</value></list></property>
            </bean>
            <bean id="credentialStore" class="org.archive.modules.credential.CredentialStore">
              <property name="credentials"><map>
                <entry key="a"><bean class="org.archive.modules.credential.HttpAuthenticationCredential">
                  <property name="domain" value="SITE"/>
                  <property name="login" value="me"/>
                  <property name="password" value="pw"/>
                </bean></entry>
                <entry key="b"><bean class="org.archive.modules.credential.HtmlFormCredential">
                  <property name="domain" value="club.test:443"/>
                  <property name="loginUri" value="/login"/>
                  <property name="formItems"><map><entry key="user" value="me"/></map></property>
                </bean></entry>
              </map></property>
            </bean>
            </beans>""";

    @Test
    void theStockFileRunsBesideHeritrixsStateAndItsImportRunsAlike(@TempDir Path folder) throws IOException {
        try (Site site =
                Site.plain().page("/in/", "a", "/out").page("/in/b", "c").page("/in/c")) {
            site.route(
                    "/in/a",
                    exchange -> ("Basic bWU6cHc="
                                            .equals(exchange.getRequestHeaders().getFirst("Authorization"))
                                    ? Reply.html("<a href=b>b</a>")
                                    : Reply.status(401).withHeader("WWW-Authenticate", "Basic realm=\"in\""))
                            .handle(exchange));
            String more =
                    SHEETS_AND_LOGINS.replace("SITE", URI.create(site.url("/")).getAuthority());
            Path job = folder.resolve("job");
            write(
                    job.resolve(CXML),
                    stock(site.url("/in/"), NO_DELAY + "scope.rules[2].maxHops=2")
                            .replace("</beans>", more));
            write(job.resolve("job.yaml"), "not: read");
            List<String> left = List.of("state/00000000.jdb", "checkpoints/cp00001-20200101000000/valid", "scratch/x");
            for (String file : left) {
                write(job.resolve(file), "Heritrix's");
            }
            write(job.resolve("20200101000000/logs/crawl.log"), "Heritrix's");

            HarrowProcess.warm(folder).run("crawl", "--out", "job").expectExit(0);

            List<String> captured = Archive.of(job).capturedUrls();
            assertThat(captured).contains(site.url("/in/b")).doesNotContain(site.url("/in/c"), site.url("/out"));
            assertThat(site.requests())
                    .filteredOn(request -> "de".equals(request.headers().getFirst("Accept-Language")))
                    .extracting(Site.Request::target)
                    .containsExactly("/in/b");
            assertThat(job.resolve("20200101000000/logs/crawl.log")).hasContent("Heritrix's");
            Matcher moved = Pattern.compile("moved to (\\S+)").matcher(Files.readString(job.resolve("job.log")));
            assertThat(moved.find()).isTrue();
            left.forEach(file ->
                    assertThat(job.resolve(moved.group(1)).resolve(file)).hasContent("Heritrix's"));

            Files.delete(job.resolve("job.yaml"));
            assertThat(HarrowProcess.warm(folder)
                            .run("import", "--out", "job")
                            .expectExit(0)
                            .out())
                    .contains("extractorSwf");
            Files.delete(job.resolve(CXML));
            HarrowProcess.warm(folder).run("crawl", "--out", "job", "--new").expectExit(0);
            assertThat(Archive.of(job).capturedUrls()).containsExactlyInAnyOrderElementsOf(captured);
        }
    }

    @Test
    void heritrixsStateIsKnownAfterAnImportToo(@TempDir Path job) throws IOException {
        try (Site site = Site.plain().page("/")) {
            write(job.resolve("job.yaml"), "seeds.urls: " + site.url("/"));
            write(job.resolve("20200101000000/" + CXML), "Heritrix's");
            write(job.resolve("state/00000000.jdb"), "Heritrix's");

            assertThat(HarrowProcess.warm(job)
                            .run("why", site.url("/"))
                            .expectExit(2)
                            .err())
                    .contains("Heritrix ran");
            HarrowProcess.warm(job).run("crawl", "--out", ".", "--delay", 0).expectExit(0);
            assertThat(job.resolve("job.log")).content().contains("moved to heritrix-");
        }
    }

    @Test
    void formsPrefixSheetsWarcSettingsAndLimitsTakeEffect(@TempDir Path folder) throws IOException {
        try (Site club = Site.plain("127.0.0.2");
                Site site = Site.plain()
                        .page("/", "/de/", "/de/ch/")
                        .page("/de/")
                        .page("/de/ch/", "/large")
                        .route("/large", Reply.of("text/plain", "x".repeat(50_000)));
                Site small = Site.plain("127.0.0.3").page("/", "/1", "/2", "/3").otherwise(Reply.html("page"))) {
            requireLogin(club);
            String beans = """
                    <bean id="credentialStore" class="org.archive.modules.credential.CredentialStore">
                     <property name="credentials"><map><entry key="club">
                      <bean class="org.archive.modules.credential.HtmlFormCredential">
                       <property name="domain" value="127.0.0.2:%d"/>
                       <property name="loginUri" value="/login"/>
                       <property name="formItems"><map><entry key="user" value="me"/><entry key="pass" value="hush"/></map></property>
                      </bean>
                     </entry></map></property>
                    </bean>
                    <bean id="tiny" class="org.archive.spring.Sheet">
                     <property name="map"><map><entry key="frontier.queueTotalBudget" value="2"/></map></property>
                    </bean>""".formatted(club.port())
                    + language("swiss")
                    + association(surt(site) + "/de/ch/", "swiss")
                    + language("german")
                    + association(surt(site) + "/de/", "german")
                    + association(surt(small), "tiny");
            String overrides = """
                    fetchHttp.maxLengthBytes=10000
                    warcWriter.prefix=LIB
                    warcWriter.template=${prefix}-${serialno}-${heritrix.pid}~${heritrix.port}
                    warcWriter.maxFileSizeBytes=4000""";
            String seeds = String.join("\n", club.url("/"), site.url("/"), small.url("/"));

            Archive archive = crawl(folder, stock(seeds, NO_DELAY + overrides, beans));

            assertThat(archive.response(club.url("/")).body()).contains("members only");
            assertThat(site.requests())
                    .filteredOn(request -> request.headers().containsKey("Accept-Language"))
                    .extracting(request ->
                            request.target() + " " + request.headers().getFirst("Accept-Language"))
                    .as("the longer prefix wins, wherever it stands")
                    .contains("/de/ german", "/de/ch/ swiss")
                    .doesNotContain("/ german", "/ swiss");
            assertThat(small.requested())
                    .filteredOn(target -> target.matches("/\\d?"))
                    .hasSize(2);
            assertThat(archive.response(site.url("/large")).header("WARC-Truncated"))
                    .isEqualTo("length");
            assertThat(archive.logged(site.url("/large")).size()).isEqualTo("10000");
            assertThat(archive.warcs())
                    .hasSizeGreaterThan(2)
                    .allMatch(warc -> warc.getFileName().toString().matches("LIB-\\d{5}-\\d+~0\\.warc\\.gz"));
        }
    }

    @Test
    void aProxyCarriesEveryRequestUntilTheLimit(@TempDir Path folder) throws IOException {
        try (Site proxy = Site.plain()) {
            Reply challenge = Reply.status(407).withHeader("Proxy-Authenticate", "Basic realm=\"proxy\"");
            proxy.otherwise(exchange -> ("Basic bWU6cHc="
                                    .equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"))
                            ? Reply.html("<a href=/1>1</a><a href=/2>2</a><a href=/3>3</a>")
                            : challenge)
                    .handle(exchange));
            // The port is the proxy's own, so even a request that went astray would stay with this server.
            String origin = "http://127.0.0.1:" + proxy.port();
            String overrides = """
                    fetchHttp.httpProxyHost=127.0.0.1
                    fetchHttp.httpProxyPort=%d
                    fetchHttp.httpProxyUser=me
                    fetchHttp.httpProxyPassword=pw
                    crawlLimiter.maxDocumentsDownload=2""".formatted(proxy.port());

            Archive archive = crawl(folder, stock(origin + "/", NO_DELAY + overrides));

            assertThat(proxy.requested()).allMatch(target -> target.startsWith(origin));
            assertThat(archive.capturedUrls())
                    .contains(origin + "/", origin + "/1")
                    .doesNotContain(origin + "/2");
            assertThat(archive.response(origin + "/1").body()).contains("href=/3");
        }
    }

    private static void requireLogin(Site club) {
        Reply form = Reply.html("<form method=post><input name=user><input type=password name=pass></form>");
        Reply welcome = Reply.html("Welcome").withHeader("Set-Cookie", "member=yes");
        club.route("/login", exchange -> {
            String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            (sent.equals("user=me&pass=hush") ? welcome : form).handle(exchange);
        });
        club.route("/", exchange -> {
            boolean member = "member=yes".equals(exchange.getRequestHeaders().getFirst("Cookie"));
            (member ? Reply.html("members only") : Reply.status(403)).handle(exchange);
        });
    }

    private static String language(String name) {
        return """
                <bean id="%1$s" class="org.archive.spring.Sheet"><property name="map"><map>
                 <entry key="fetchHttp.acceptHeaders"><list><value>Accept-Language: %1$s</value></list></entry>
                </map></property></bean>""".formatted(name);
    }

    private static String association(String prefix, String sheet) {
        return """
                <bean class="org.archive.crawler.spring.SurtPrefixesSheetAssociation">
                 <property name="surtPrefixes"><list><value>%s</value></list></property>
                 <property name="targetSheetNames"><list><value>%s</value></list></property>
                </bean>""".formatted(prefix, sheet);
    }

    /** Heritrix does not turn an address round. */
    private static String surt(Site site) {
        return "http://(" + URI.create(site.url("/")).getAuthority() + ")";
    }
}
