package org.harrow.api.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.plugin.Capture;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The encodings of web content: jsoup finds them, and the Encoding Standard says what their labels mean. */
public final class Encodings {
    /** How far jsoup looks for a declaration. */
    private static final int HEAD_BYTES = 5120;

    private static final String CHARSET = "charset";
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private Encodings() {}

    /** What a label means to a browser, for which {@code latin1} is windows-1252. Empty if it means nothing. */
    public static Optional<Charset> forLabel(String label) {
        return EncodingLabels.lookUp(label);
    }

    /** The encoding that the Content-Type names. */
    public static Optional<Charset> ofHeader(Capture capture) {
        return capture.headers().first("Content-Type").flatMap(Encodings::ofContentType);
    }

    /** The encoding of HTML or XML: that of its byte order mark, else its header's, else its own declaration's, else UTF-8. */
    public static Charset ofMarkup(Capture capture) throws IOException {
        byte[] head;
        try (InputStream in = capture.content().open()) {
            head = in.readNBytes((int) Math.min(HEAD_BYTES, capture.content().size()));
        }
        Charset sent = ofHeader(capture).orElse(null);
        boolean startsAsAscii = head.length == 0 || head[0] > 0;
        if (sent != null && startsAsAscii) {
            return sent;
        }
        Document start = Jsoup.parse(
                new ByteArrayInputStream(head, 0, lengthWithDeclarations(head)), sent == null ? null : sent.name(), "");
        if (sent != null || (!startsAsAscii && start.charset().name().startsWith("UTF-"))) {
            return start.charset();
        }
        // A declaration that could be read as ASCII is wrong if it says UTF-16.
        return ofMeta(start)
                .or(() -> forLabel(start.charset().name()))
                .filter(declared -> !declared.name().startsWith("UTF-"))
                .orElse(UTF_8);
    }

    /** Decodes a stream, without its byte order mark. */
    public static Reader reader(InputStream in, Charset charset) throws IOException {
        var text = new PushbackReader(new InputStreamReader(in, charset));
        int first = text.read();
        if (first >= 0 && first != BYTE_ORDER_MARK) {
            text.unread(first);
        }
        return text;
    }

    /** jsoup passes over labels that only the web knows. */
    private static Optional<Charset> ofMeta(Document start) {
        for (Element meta : start.getElementsByTag("meta")) {
            Optional<Charset> declared = meta.attr("http-equiv").equalsIgnoreCase("content-type")
                    ? ofContentType(meta.attr("content"))
                    : forLabel(meta.attr("charset"));
            if (declared.isPresent()) {
                return declared;
            }
        }
        return Optional.empty();
    }

    private static Optional<Charset> ofContentType(String contentType) {
        String type = contentType.toLowerCase(Locale.ROOT);
        int name = type.indexOf(CHARSET);
        int equals = name < 0 ? -1 : type.indexOf('=', name);
        if (equals < 0) {
            return Optional.empty();
        }
        int start = equals + 1;
        while (start < type.length() && " \t\"'".indexOf(type.charAt(start)) >= 0) {
            start++;
        }
        int end = start;
        while (end < type.length() && " \t\"';,".indexOf(type.charAt(end)) < 0) {
            end++;
        }
        return forLabel(type.substring(start, end));
    }

    /** Spares jsoup what follows the last tag that may declare an encoding. */
    private static int lengthWithDeclarations(byte[] head) {
        String text = new String(head, ISO_8859_1);
        int mention = text.startsWith("<?xml") ? 0 : -1;
        for (int equals = text.indexOf('='); equals >= 0; equals = text.indexOf('=', equals + 1)) {
            int nameEnd = equals;
            while (nameEnd > 0 && head[nameEnd - 1] <= ' ') {
                nameEnd--;
            }
            if (text.regionMatches(true, nameEnd - CHARSET.length(), CHARSET, 0, CHARSET.length())) {
                mention = equals;
            }
        }
        int end = mention < 0 ? 3 : text.indexOf('>', mention);
        return end < 0 ? head.length : Math.min(end + 1, head.length);
    }
}
