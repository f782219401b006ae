package org.harrow.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptLinksTest extends Extraction {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '§', textBlock = """
            import a from"./a.js";import'/b';export * from "../c.js";import(`./d.js`) => E /d/a.js; E /b; E /c.js; E /d/d.js
            import x from "lodash/fp.js";import("./lang/"+l+".js");Array.from("./no") =>
            importScripts("a.js","b.js");new URL("w.wasm", import.meta.url)    => E /d/a.js; E /d/b.js; E /d/w.wasm
            f("\\u002fa\\/b\\x2epdf",'\\u{2f}c d.png')                         => X /a/b.pdf; X /c%20d.png
            /* "no.png" */ f("yes.png") // "no.png"                            => X /d/yes.png
            s.replace(/["'/]/g,"a.png");x=n/2+"/";return /'/.test("b.png")     => X /d/a.png; X /d/b.png
            `${a({b:"a.png"})}/no.png`;"b.png"                                 => X /d/a.png; X /d/b.png
            "/img/"+n+"_no.png";"/no.php?id="+n;origin+"/js/a.js"              => X /js/a.js
            ({"./src/no.js":1,b:c?"a.png":"b.png"});require("./no.js")         => X /d/a.png; X /d/b.png
            document.write('<img src="a.gif"><a href="'+u+'">')                => X /d/a.gif
            """)
    void readsLiteralsByTheirUse(String script, String expected) throws IOException {
        assertThat(links("text/javascript", script)).isEqualTo(listOf(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://other.test/a",
                "//cdn.test/lib",
                "http://127.0.0.1:8080/",
                "logo@2x.png",
                "../a/B.PDF?v=2#p",
                "/files/Year Book.pdf"
            })
    void guessesAtUrlsAndFilesOfKnownTypes(String text) {
        assertThat(Guesses.isPlausible(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "submit.form",
                "text/html",
                "3/4/2021",
                "1.2.3",
                "/api/users",
                "example.com",
                "a@b.zip,c.zip",
                ".png",
                "/a/.html",
                "Node.js",
                "self.view.doc",
                "see the file a/b.txt",
                "open index.html",
                "/img/{id}.png",
                "/img/%s.png",
                "*.css",
                "http://",
                "https://www.",
                "// a comment.",
                "https://a.test/?q=",
                "http://www.w3.org/2000/svg",
                "webpack:///a.js"
            })
    void leavesNamesSentencesAndPatternsAlone(String text) {
        assertThat(Guesses.isPlausible(text)).isFalse();
    }

    @Test
    void importsAreRelativeToTheScriptAndGuessesToItsPage() throws IOException {
        Visit script = job.visit(reachedBy(new Outlink(WebUrl.parse(ORIGIN + "/js/main.js"), Hop.EMBED, "")));

        extract(script, Captures.of(200, "import './a.js'; f('b.png')".getBytes(UTF_8), "Content-Type: text/plain"));

        assertThat(links(script)).containsExactly("E /js/a.js", "X /d/b.png");
    }

    @Test
    void valuesInJsonAreRelativeToTheFileAndItsMarkupToThePage() throws IOException {
        Visit json = job.visit(reachedBy(new Outlink(WebUrl.parse(ORIGIN + "/data/1"), Hop.GUESS, "")));

        extract(
                json,
                Captures.of(
                        200, "[\"2.json\", \"<img src='b.png'>\"]".getBytes(UTF_8), "Content-Type: application/json"));

        assertThat(links(json)).containsExactly("X /data/2.json", "X /d/b.png");
    }

    @Test
    void guessesCanBeTurnedOff() throws IOException {
        job.set("extract.guesses", "false");

        assertThat(links("text/javascript", "import './a.js'; f('b.png')")).containsExactly("E /d/a.js");
    }

    @Test
    void jsonGivesItsValuesEvenIfItIsBroken() throws IOException {
        assertThat(links("application/ld+json", "{\"no.png\":[\"\\/a.png\",1.5,{\"n\":\"http://site.test/2\"},,"))
                .containsExactly("X /a.png", "X /2");
    }

    @Test
    void theIconsOfAManifestAreEmbeds() throws IOException {
        assertThat(links("application/manifest+json", "{\"icons\":[{\"src\":\"i/192\",\"type\":\"image/png\"}]}"))
                .containsExactly("E /d/i/192");
    }
}
