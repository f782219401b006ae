package org.harrow.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CssLinksTest extends Extraction {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '§', textBlock = """
            @import"a";@IMPORT /* b */ 'b' print;@import url( c ) layer(x)     => E /d/a; E /d/b; E /d/c
            a{b:URL( "x y" );c:url();d:url("");e:url(#own);f:url(data:a/b;x,y)} => E /d/x%20y
            a{b:url(p\\(1\\).png);c:u\\72l(\\2f q);d:url('it\\'s')}            => E /d/p(1).png; E /q; E /d/it's
            /* url(no) */ a{content:"url(no)";b:my-url(no);c:url (no)}         =>
            a{b:url(two words);c:url(quo"te);d:url(yes)}                       => E /d/yes
            a{b:url(a/*b*/c)}                                                  => E /d/a/*b*/c
            a{b:image-set("a" 1x type("image/avif"), url(b) 2x, "c");c:"no"}   => E /d/a; E /d/b; E /d/c
            @font-face{src:local("No"),url(f.eot?#iefix) format("no")}         => E /d/f.eot?
            @namespace svg url(http://no.test/);@supports (a:url(no)){b{c:url(yes)}} => E /d/yes
            a{b:url(cut                                                        => E /d/cut
            """)
    void followsTheTokenRules(String css, String expected) throws IOException {
        assertThat(links("text/css", css)).isEqualTo(listOf(expected));
    }

    @Test
    void aNewlineEndsABadStringUnlessItIsEscaped() throws IOException {
        assertThat(links("text/css", "a{b:url('no\n);c:url('y\\\r\nes')}")).containsExactly("E /d/yes");
    }

    @Test
    void theByteOrderMarkWinsOverTheHeaderAndThatOverTheCharsetRule() throws IOException {
        assertThat(links("text/css", "@charset \"koi8-r\";@import '\u00D6'")).containsExactly("E /d/%D0%B6");
        assertThat(links("text/css;charset=latin1", "@charset \"koi8-r\";@import '\u00D6'"))
                .containsExactly("E /d/%C3%96");
        assertThat(links("text/css;charset=latin1", "\u00EF\u00BB\u00BF@import '\u00C3\u00A9'"))
                .containsExactly("E /d/%C3%A9");
    }
}
