package org.harrow.extract.hls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.extract.Chars;
import org.harrow.extract.Extractor;
import org.harrow.extract.Format;
import org.harrow.extract.Links;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** The variants, renditions, keys and segments of an HLS playlist (RFC 8216), all as embeds. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-hls", stage = Stage.EXTRACT, after = "extract-headers", required = true, bounded = true)
public final class PlaylistExtractor implements Extractor {
    private static final String URI = "URI=\"";

    @Override
    public boolean handles(Visit visit) {
        return Format.of(visit) == Format.PLAYLIST;
    }

    @Override
    public void extract(Capture capture, Links links) throws IOException {
        var base = new Links.Base(links.visit().url());
        try (InputStream in = capture.content().open()) {
            Chars playlist = Chars.of(in, UTF_8);
            playlist.skipSpace();
            // Without its signature, the file may be an error message, whose lines are no URLs.
            if (!playlist.line(WebUrl.MAX_LENGTH).startsWith("#EXTM3U")) {
                return;
            }
            while (playlist.peek() != Chars.END && !links.isFull()) {
                String line = playlist.line(WebUrl.MAX_LENGTH);
                if (!line.startsWith("#")) {
                    links.add(base, line, Hop.EMBED, "=HLS_MISC");
                } else if (line.startsWith("#EXT-X-")) {
                    links.add(base, uriAttribute(line), Hop.EMBED, "=HLS_MISC");
                }
            }
        }
    }

    /** The value of a tag's URI attribute, or "". */
    private static String uriAttribute(String tag) {
        int position = 0;
        while (true) {
            int open = tag.indexOf('"', position);
            int close = open < 0 ? -1 : tag.indexOf('"', open + 1);
            if (close < 0) {
                return "";
            }
            int name = open + 1 - URI.length();
            if (tag.startsWith(URI, name) && ":, ".indexOf(tag.charAt(name - 1)) >= 0) {
                return tag.substring(open + 1, close);
            }
            position = close + 1;
        }
    }
}
