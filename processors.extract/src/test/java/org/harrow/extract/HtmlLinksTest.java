package org.harrow.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlLinksTest extends Extraction {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '§', textBlock = """
            <A HREF=one><area href='/two'><a href="one#again">                 => L /d/one; L /two
            <a href="#top"><a href=""><a href="page#end"><img src=""><img src=#> =>
            <base href=/other/><a href="#top"><img src="#x">                   => L /other/
            <a href=" java&#9;script:void(0)"><img src="DATA:image/gif,AA/B.gif"> =>
            <a href="mailto:a@site.test">                                      => L mailto:a@site.test
            <a href=x><img src=x>                                              => L /d/x; E /d/x
            <a href="..\\up\\x"><a href="/q?a=1&copy=2&amp;b=%26">             => L /up/x; L /q?a=1&copy=2&b=%26
            <a href=early><base target=_top><base href=/1/><base href=/2/>     => L /1/early
            <!-- <base href=/no/> --><template><base href=/no/></template><a href=x> => L /d/x
            <base href="javascript:x"><a href=x>                               => L /d/x
            <textarea><a href=no></textarea><xmp><img src=no></xmp><a href=yes> => L /d/yes
            <script><!-- <script></script><a href=no> --></script><a href=yes> => L /d/yes
            <noscript><img src=n.png></noscript><template><img src=t.png></template> => E /d/n.png; E /d/t.png
            <img src="{{photo}}"><a href="/u/${id}">                           =>
            <link rel="Alternate StyleSheet" href=a><link rel=next href=b>     => E /d/a; L /d/b
            <link rel=preconnect href=//cdn.test><link rel=pingback href=/rpc> =>
            <link rel=preload imagesrcset="a 1x, b 2x"><link rel=sitemap href=/m> => E /d/a; E /d/b; M /m
            <img srcset="/w=1,h=2/a.jpg 1w,b.jpg (x, y) 2w , c.jpg, d.jpg">    => E /w=1,h=2/a.jpg; E /d/b.jpg; E /d/c.jpg; E /d/d.jpg
            <img data-src=a.jpg data-hi-res-src=/b data-lazy-srcset="c.jpg 2x"> => E /d/a.jpg; E /b; E /d/c.jpg
            <div data-bg="url(a.jpg)"><p data-background=red data-original="Hello. Again"> => E /d/a.jpg
            <tr data-href=/no.html><div data-url=/x.html data-next-page=/no.html> => X /x.html
            <video poster=p src=v><track src=t></video><embed src=e><object data=o> => E /d/p; E /d/v; E /d/t; E /d/e; E /d/o
            <input type=image src=go><input src=no value=/no.html>             => E /d/go
            <body background=b><table><tr><td background=c>                    => E /d/b; E /d/c
            <frameset><frame src=left longdesc=why></frameset>                 => E /d/left; L /d/why
            <blockquote cite=source><amp-img src=a>                            => L /d/source; E /d/a
            <form action=/find></form><form method=POST action=/buy></form>    => L /find
            <applet codebase=j code=org.Clock archive="a.jar, b.jar">          => E /d/j/org/Clock.class; E /d/j/a.jar; E /d/j/b.jar
            <object><param name=Movie value=m.swf><param name=v value=1.0>     => E /d/m.swf
            <select><option value=/jump.html><option value=1.5>                => X /jump.html
            <meta property=og:image content=/c.png><meta name=author content=a.png> => E /c.png
            <base href=/n/><meta content="3;URL = 'go'x" http-equiv=Refresh>   => R /n/go
            <meta http-equiv=refresh content=30><meta http-equiv=refresh content="9;url=page"> =>
            <iframe src=f srcdoc="<img src=a><iframe srcdoc='<a href=b>'>"></iframe> => E /d/f; E /d/a; L /d/b
            <svg><use href=s.svg#i /><use href=#own /><image xlink:href=i /><a xlink:href=l></a></svg> => E /d/s.svg; E /d/i; L /d/l
            <svg><style>a{fill:url(&quot;p.svg#a&quot;)}</style><path fill="url(#g)" mask="url(m.svg#m)"/> => E /d/p.svg; E /d/m.svg
            <p style="background:url(&quot;a.png&quot;)"><style>@import 'b';</style> => E /d/a.png; E /d/b
            <a href="javascript:open('a/pop%20up.html')" onmouseover="i.src='on.gif'"> => X /d/a/pop%20up.html; X /d/on.gif
            <script>load("a.png","b.png")</script><img src=a.png>              => E /d/a.png; X /d/b.png
            <script type=importmap>{"imports":{"a":"./a.js","b/":"/b/"}}</script> => E /d/a.js
            <script type=text/template>"no.png"</script><script type=module>import "./m.js"</script> => E /d/m.js
            """)
    void findsWhatABrowserWould(String html, String expected) throws IOException {
        assertThat(links("text/html", html)).isEqualTo(listOf(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GBK          | ; charset=gb2312     |                                 | /中?q=中 | /%E4%B8%AD?q=%D6%D0
            windows-1252 | ; charset="latin1"   |                                 | /a–b    | /a%E2%80%93b
            windows-1252 |                      | <meta charset=iso-8859-1>       | /a–b    | /a%E2%80%93b
            windows-1251 |                      | <META CHARSET=x-cp1251>         | /ж      | /%D0%B6
            KOI8-R       | ; charset=nonsense   | <meta charset=koi8-r>           | /ж      | /%D0%B6
            KOI8-R       |                      | <?xml version="1.0" encoding="koi8-r"?> | /ж | /%D0%B6
            UTF-8        |                      | <meta charset=utf-16>           | /é      | /%C3%A9
            UTF-8        | ; charset=koi8-r     | \uFEFF<p>                       | /é      | /%C3%A9
            UTF-16LE     | ; charset=utf-8      | \uFEFF<p>                       | /é?é    | /%C3%A9?%C3%A9
            ISO-2022-JP  | ; charset=iso-2022-jp | <p>質漆実                       | /あ      | /%E3%81%82
            Shift_JIS    |                      | <meta http-equiv=Content-Type content="text/html; charset=x-sjis"> | /表 | /%E8%A1%A8
            """)
    void readsPagesInTheirEncoding(String actual, String parameter, String start, String href, String expected)
            throws IOException {
        String html = (start == null ? "" : start) + "<a href='" + href + "'>";
        String bytes = new String(html.getBytes(Charset.forName(actual)), ISO_8859_1);

        assertThat(links("text/html" + (parameter == null ? "" : parameter), bytes))
                .containsExactly("L " + expected);
    }

    @Test
    void xhtmlClosesItsOwnScriptTags() throws IOException {
        assertThat(links("application/xhtml+xml", "<script src='a.js'/><a href='b'>b</a>"))
                .containsExactly("E /d/a.js", "L /d/b");
    }

    @Test
    void aPageWithoutATypeIsKnownByItsStart() throws IOException {
        assertThat(links(extract(200, "\n<!DOCTYPE html><a href=x>"))).containsExactly("L /d/x");
        assertThat(links("text/plain", "<html><a href=x>")).isEmpty();
    }

    @Test
    void notesTitleEncodingAndWhereALinkStood() throws IOException {
        Visit visit = extract(
                200,
                "<svg><title>Icon</title></svg><title> Tea &amp;\n milk </title><a href=x><img src=/y>",
                "Content-Type: text/html; charset=latin1");

        assertThat(visit.notes()).containsEntry(Notes.TITLE, "Tea & milk").containsEntry(Notes.CHARSET, "windows-1252");
        assertThat(visit.outlinks()).extracting(Outlink::context).containsExactly("a/@href", "img/@src");
        assertThat(visit.outlinks()).extracting(Outlink::pathRelative).containsExactly(true, false);
    }

    @Test
    void aBadLinkIsLoggedAndTheRestAreKept() throws IOException {
        Visit visit = extract(200, "<a href='http://[oops'><a href=x>", "Content-Type: text/html");

        assertThat(links(visit)).containsExactly("L /d/x");
        assertThat(visit.badLinks()).extracting(Visit.BadLink::reference).containsExactly("http://[oops");
    }

    @Test
    void errorPagesAndTheBodiesOfRedirectsAreNotRead() throws IOException {
        assertThat(links(extract(404, "<a href=x>", "Content-Type: text/html"))).isEmpty();
        assertThat(links(extract(302, "<a href=x>", "Content-Type: text/html", "Location: /y")))
                .containsExactly("R /y");
    }
}
