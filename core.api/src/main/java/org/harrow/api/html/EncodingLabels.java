package org.harrow.api.html;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The labels of the <a href="https://encoding.spec.whatwg.org/#names-and-labels">Encoding Standard</a>. */
final class EncodingLabels {
    /** Each line is a Java charset and its labels, which are compared without dashes and underscores. */
    private static final String TABLE = """
            UTF-8 utf8 unicode11utf8 unicode20utf8 xunicode20utf8
            UTF-16LE utf16 utf16le ucs2 unicode unicodefeff csunicode iso10646ucs2
            UTF-16BE utf16be unicodefffe
            IBM866 866 cp866 csibm866 ibm866
            ISO-8859-2 iso88592 iso88592:1987 isoir101 l2 latin2 csisolatin2
            ISO-8859-3 iso88593 iso88593:1988 isoir109 l3 latin3 csisolatin3
            ISO-8859-4 iso88594 iso88594:1988 isoir110 l4 latin4 csisolatin4
            ISO-8859-5 iso88595 iso88595:1988 isoir144 cyrillic csisolatincyrillic
            ISO-8859-6 iso88596 iso88596:1987 iso88596e iso88596i isoir127 arabic asmo708 ecma114 csisolatinarabic
            ISO-8859-6 csiso88596e csiso88596i
            ISO-8859-7 iso88597 iso88597:1987 isoir126 greek greek8 ecma118 elot928 suneugreek csisolatingreek
            ISO-8859-8 iso88598 iso88598:1988 iso88598e iso88598i isoir138 hebrew visual logical csisolatinhebrew
            ISO-8859-8 csiso88598e csiso88598i
            ISO-8859-13 iso885913
            ISO-8859-15 iso885915 l9 csisolatin9
            ISO-8859-16 iso885916
            KOI8-R koi koi8 koi8r cskoi8r
            KOI8-U koi8u koi8ru
            x-MacRoman mac macintosh csmacintosh xmacroman
            x-MacUkraine xmaccyrillic xmacukrainian
            x-windows-874 windows874 dos874 iso885911 tis620
            windows-1250 windows1250 cp1250 xcp1250
            windows-1251 windows1251 cp1251 xcp1251
            windows-1252 windows1252 cp1252 xcp1252 ascii usascii ansix3.41968 cp819 ibm819 xuserdefined
            windows-1252 iso88591 iso88591:1987 isoir100 l1 latin1 csisolatin1
            windows-1253 windows1253 cp1253 xcp1253
            windows-1254 windows1254 cp1254 xcp1254 iso88599 iso88599:1989 isoir148 l5 latin5 csisolatin5
            windows-1255 windows1255 cp1255 xcp1255
            windows-1256 windows1256 cp1256 xcp1256
            windows-1257 windows1257 cp1257 xcp1257
            windows-1258 windows1258 cp1258 xcp1258
            GB18030 gb18030 gbk xgbk gb2312 gb231280 csgb2312 chinese isoir58 csiso58gb231280
            x-MS950-HKSCS big5 big5hkscs cnbig5 csbig5 xxbig5
            EUC-JP eucjp xeucjp cseucpkdfmtjapanese
            ISO-2022-JP iso2022jp csiso2022jp
            windows-31j shiftjis sjis xsjis csshiftjis ms932 mskanji windows31j
            x-windows-949 euckr cseuckr windows949 korean isoir149 ksc5601 ksc56011987 ksc56011989 csksc56011987
            """;

    private static final Map<String, String> CHARSETS = new HashMap<>();

    static {
        TABLE.lines().map(line -> line.split(" ", -1)).forEach(words -> {
            for (int i = 1; i < words.length; i++) {
                CHARSETS.put(words[i], words[0]);
            }
        });
    }

    private EncodingLabels() {}

    static Optional<Charset> lookUp(String label) {
        String key = label.strip().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
        return Optional.ofNullable(CHARSETS.get(key)).map(name -> Charset.forName(name, null));
    }
}
