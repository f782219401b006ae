package org.harrow.extract;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;

class XmlLinksTest extends Extraction {
    private static final String MAP = """

              <?xml version="1.0"?><!-- <loc>/no</loc> -->
            <s:urlset xmlns:s="http://www.sitemaps.org/schemas/sitemap/0.9">
              <s:url><s:loc>
                http://site.test/a?x=1&amp;y=2&copy=3
              </s:loc><lastmod>2020-01-01</lastmod><xhtml:link rel="alternate" href="/de"/></s:url>
              <url><loc><![CDATA[/b?x&amp;]]></loc><image:image><image:loc>/i.png</image:loc></image:image></url>
            </s:urlset>""";
    private static final String[] ENTRIES = {"M /a?x=1&y=2&copy=3", "M /de", "M /b?x&amp;", "M /i.png"};

    @Test
    void aSitemapIsReadAsPeopleWriteIt() throws IOException {
        assertThat(links("text/xml", MAP)).containsExactly(ENTRIES);
    }

    @Test
    void aNamedSitemapIsReadWhateverItsTypePackingOrEncoding() throws IOException {
        assertThat(links(sitemap("text/html", MAP.getBytes(UTF_8)))).contains(ENTRIES);
        assertThat(links(sitemap("application/gzip", gzip(MAP)))).containsExactly(ENTRIES);
        assertThat(links(sitemap("text/xml", MAP.getBytes(UTF_16)))).containsExactly(ENTRIES);
    }

    @Test
    void onlyAnIndexNamesSitemaps() throws IOException {
        Visit index = sitemap("text/xml", "<sitemapindex><sitemap><loc>/1.xml</loc></sitemap>".getBytes(UTF_8));

        assertThat(index.outlinks())
                .singleElement()
                .matches(link -> link.attributes().isSet(Attribute.SITEMAP));
        assertThat(sitemap("text/xml", MAP.getBytes(UTF_8)).outlinks())
                .isNotEmpty()
                .noneMatch(link -> link.attributes().isSet(Attribute.SITEMAP));
    }

    @Test
    void textIsASitemapOnlyIfItWasNamedAsOne() throws IOException {
        String list = "\uFEFFhttp://site.test/1\r\n\r\nNot found\n  http://site.test/2";

        assertThat(links(sitemap("application/x-gzip", gzip(list)))).containsExactly("M /1", "M /2");
        assertThat(links("text/plain", "http://site.test/1")).isEmpty();
    }

    @Test
    void entitiesAreNeitherExpandedNorFetched() throws IOException {
        var doctype = new StringBuilder("<!DOCTYPE urlset [<!ENTITY e0 '<loc>/no</loc>'>");
        for (int i = 1; i < 20; i++) {
            doctype.append("<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10)));
        }
        doctype.append("<!ENTITY file SYSTEM 'secret.txt'>]>");

        assertThat(links("text/xml", doctype + "<urlset>&e19;<loc>/a?&file;</loc><loc>/b</loc></urlset>"))
                .containsExactly("M /a?&file;", "M /b");
    }

    @Test
    void unpackingStopsAtItsLimitAndSaysSo() throws IOException {
        job.set("extract.max-unpacked", "1MB");

        Visit bomb = sitemap("application/gzip", gzip("<urlset><loc>/a</loc>" + " ".repeat(2 << 20) + "<loc>/b</loc>"));

        assertThat(links(bomb)).containsExactly("M /a");
        assertThat(bomb.annotations()).contains("linksTrunc:max-unpacked");
    }

    @Test
    void aCutArchiveKeepsItsFirstEntries() throws IOException {
        byte[] whole = gzip(MAP);

        Visit cut = sitemap("application/gzip", Arrays.copyOf(whole, whole.length - 12));

        assertThat(links(cut)).startsWith(ENTRIES[0]);
        assertThat(cut.annotations()).contains("linksTrunc:unreadable");
    }

    @Test
    void rssGivesEntriesEnclosuresAndTheImagesInItsHtml() throws IOException {
        assertThat(links("application/rss+xml", """
                        <?xml-stylesheet href="feed.xsl"?><rss><channel><image><url>/logo</url></image>
                        <item><link>/1</link><guid isPermaLink="false">http://site.test/no</guid>
                          <enclosure url="/1.mp3"/><description>&lt;img src="/1.png"&gt;</description></item>
                        <item><guid>http://site.test/2</guid>
                          <content:encoded><![CDATA[<a href="/3?a&amp;b">]]></content:encoded></item>"""))
                .containsExactly("E /d/feed.xsl", "E /logo", "L /1", "E /1.mp3", "E /1.png", "L /2", "L /3?a&b");
    }

    @Test
    void atomLinksAreRelativeToXmlBase() throws IOException {
        assertThat(links("application/atom+xml", """
                        <feed xml:base="/blog/"><id>http://site.test/no</id><link rel="hub" href="/no"/>
                        <entry xml:base="2020/"><link href="a"/><link rel="enclosure" href="a.ogg"/></entry>
                        <entry><link href="b"/><summary>&lt;a href=no></summary></entry></feed>"""))
                .containsExactly("L /blog/2020/a", "E /blog/2020/a.ogg", "L /blog/b");
    }

    @Test
    void anSvgFileNamesWhatInlineSvgWould() throws IOException {
        assertThat(links("image/svg+xml", """
                        <svg xmlns="http://www.w3.org/2000/svg"><style><![CDATA[@import "a.css";]]></style>
                        <script href="b.js"/><image xlink:href="c.png"/><use href="#own"/>
                        <a href="d"><rect style="fill:url(e.svg#p)"/></a></svg>"""))
                .containsExactly("E /d/a.css", "E /d/b.js", "E /d/c.png", "L /d/d", "E /d/e.svg");
    }

    private Visit sitemap(String type, byte[] body) throws IOException {
        var named = new Outlink(WebUrl.parse(ORIGIN + "/map"), Hop.SITEMAP, "").with(Attribute.SITEMAP, true);
        return extract(job.visit(reachedBy(named)), Captures.of(200, body, "Content-Type: " + type));
    }

    private static byte[] gzip(String text) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
