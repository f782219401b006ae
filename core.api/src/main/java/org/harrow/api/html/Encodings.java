package org.harrow.api.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The encodings of web content: jsoup finds them, and the Encoding Standard says what their labels mean. */
public final class Encodings {
    /** How far jsoup looks for a declaration. */
    private static final int HEAD_BYTES = 5120;

    private static final int LONGEST_MARK = 4;

    private static final String CHARSET = "charset";
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /**
     * What in a page's head may declare an encoding. It spares jsoup the pages that mention none but the default, which
     * is nearly all, and of the others what follows {@code end}.
     */
    private record Declarations(boolean areAllUtf8, int end) {
        static Declarations in(String head) {
            boolean utf8 = true;
            int last = -1;
            for (int equals = nextDeclaration(head, 0); equals >= 0; equals = nextDeclaration(head, equals + 1)) {
                boolean quoted = head.startsWith("\"", equals + 1) || head.startsWith("'", equals + 1);
                utf8 &= head.regionMatches(true, equals + (quoted ? 2 : 1), "utf-8", 0, "utf-8".length());
                last = equals;
            }
            int end = last < 0 ? LONGEST_MARK : head.indexOf('>', last) + 1;
            return new Declarations(utf8, end == 0 ? head.length() : Math.min(end, head.length()));
        }
    }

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
        Body content = capture.content();
        Charset sent = ofHeader(capture).orElse(null);
        String head = head(content, sent == null ? HEAD_BYTES : LONGEST_MARK);
        boolean startsAsAscii = head.isEmpty() || (byte) head.charAt(0) > 0;
        if (sent != null && startsAsAscii) {
            return sent;
        }
        Declarations declarations = Declarations.in(head);
        if (startsAsAscii && declarations.areAllUtf8) {
            return UTF_8;
        }
        byte[] declaring = head.substring(0, declarations.end).getBytes(ISO_8859_1);
        Document start = Jsoup.parse(new ByteArrayInputStream(declaring), sent == null ? null : sent.name(), "");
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

    /** The first bytes, one to a char. */
    @SuppressWarnings("ByteBufferBackingArray") // The offset is passed along.
    private static String head(Body content, int most) throws IOException {
        int length = (int) Math.min(most, content.size());
        ByteBuffer whole = content.inMemory().orElse(null);
        if (whole != null) {
            return new String(whole.array(), whole.arrayOffset() + whole.position(), length, ISO_8859_1);
        }
        try (InputStream in = content.open()) {
            return new String(in.readNBytes(length), ISO_8859_1);
        }
    }

    /** The next equals sign that follows the name of a declaration, or -1. */
    private static int nextDeclaration(String head, int from) {
        int equals = head.indexOf('=', from);
        for (; equals >= 0; equals = head.indexOf('=', equals + 1)) {
            int nameEnd = equals;
            while (nameEnd > 0 && head.charAt(nameEnd - 1) <= ' ') {
                nameEnd--;
            }
            if (endsAt(head, nameEnd, CHARSET) || endsAt(head, nameEnd, "encoding")) {
                break;
            }
        }
        return equals;
    }

    private static boolean endsAt(String text, int end, String name) {
        int start = end - name.length();
        // The first letter alone rules out nearly every attribute, and is far cheaper to compare.
        return start >= 0
                && (text.charAt(start) | 0x20) == name.charAt(0)
                && text.regionMatches(true, start, name, 0, name.length());
    }
}
