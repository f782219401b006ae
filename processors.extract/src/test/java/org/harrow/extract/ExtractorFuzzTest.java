package org.harrow.extract;

import java.io.IOException;
import org.harrow.testkit.internal.Fuzzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = Fuzzer.SECONDS, matches = ".+")
class ExtractorFuzzTest extends Extraction {
    @Test
    void html() {
        fuzzBodies(
                "text/html",
                "<!doctype html><meta charset=utf-8><base href=/b/><a href='x?a&amp;b&#x41;' onclick=\"go('/c.html')\">t</a>",
                "<img srcset='a.png 1x, b.png 200w' style='background:url(c)'><!-- c --><iframe srcdoc='<img src=d>'></iframe>",
                "<script>f('/a.js')<!--<script></script>--></script><style>@import 'a';</style><textarea><a href=b></textarea>",
                "<meta http-equiv=refresh content='0; url=/n'><svg><![CDATA[x]]><use xlink:href=#a /></svg><table><select><frame src=f>");
    }

    @Test
    void css() {
        fuzzBodies(
                "text/css",
                "@charset \"utf-8\";@import url( 'a\\41 .css' ) screen;/* c */a{b:image-set(\"c.png\" 1x,url(d\\).png) 2x)}");
    }

    @Test
    void scripts() {
        fuzzBodies(
                "text/javascript",
                "import a from './a.js';x=`/b/${c+`d`}.png`;/[/'\"]/g.test('\\u{1F600}\\x2f\\u0041.css');// c\nnew URL(\"e.js\",import.meta.url)/* f */");
    }

    @Test
    void json() {
        fuzzBodies(
                "application/json",
                "{\"icons\":[{\"src\":\"\\/a\\u0041.png\",\"n\":1e3}],\"u\":\"http://site.test/b\"}");
    }

    @Test
    void xml() {
        fuzzBodies(
                "text/xml",
                "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE u [<!ENTITY e 'x'>]><urlset><url><loc>http://site.test/&#x41;&e;</loc></url></urlset>",
                "<rss xml:base='/b/'><item><link><![CDATA[/a]]></link><description>&lt;img src=b&gt;</description><enclosure url='c'/></item></rss>",
                "<?xml-stylesheet href='s.css'?><svg><!-- c --><style>a{b:url(c)}</style><image href='d'/></svg>");
    }

    @Test
    void playlists() {
        fuzzBodies(
                "audio/mpegurl",
                "#EXTM3U\n#EXT-X-KEY:METHOD=AES-128,URI=\"k\"\r\n#EXT-X-STREAM-INF:BANDWIDTH=1\na.m3u8\n#EXTINF:4,\nb.ts\n");
    }

    @Test
    void headers() {
        new Fuzzer(
                        "</a>; rel=\"preload next\"; title=\"a,\\\"b\", <b>;rel=icon",
                        "5; URL='/n'",
                        "harrow: nofollow, none",
                        "text/html; charset=\"utf-16\"")
                .run(
                        "headers",
                        value -> extractOnce(
                                value.length() % 2 == 0 ? 200 : 302,
                                "<a href=a>",
                                "Content-Type: " + value,
                                "Link: " + value,
                                "Refresh: " + value,
                                "Location: " + value,
                                "Content-Location: " + value,
                                "X-Robots-Tag: " + value));
    }

    private void fuzzBodies(String type, String... samples) {
        new Fuzzer(samples).run(type, body -> extractOnce(200, body, "Content-Type: " + type));
    }

    private void extractOnce(int status, String body, String... headers) throws IOException {
        try {
            extract(status, body, headers);
        } finally {
            job.close();
        }
    }
}
