package org.harrow.extract.http;

import java.util.HexFormat;
import java.util.Locale;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Extractor;
import org.harrow.extract.Links;
import org.harrow.extract.Refresh;
import org.harrow.extract.Relations;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Links from Location, Refresh, Link and Content-Location. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-headers", stage = Stage.EXTRACT, required = true, bounded = true)
public final class HeaderExtractor implements Extractor {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    @Override
    public boolean handles(Visit visit) {
        return visit.status() >= 200 && visit.status() < 400;
    }

    @Override
    public void extract(Capture capture, Links links) {
        var base = new Links.Base(links.visit().url());
        if (!capture.isSuccess() && capture.status() != 304) {
            capture.headers().first("Location").ifPresent(to -> links.addRedirect(base, escaped(to), "Location:"));
            return;
        }
        if (links.visit().candidate().role() == Role.PREREQUISITE) {
            return;
        }
        for (Headers.Field field : capture.headers().fields()) {
            switch (field.name().toLowerCase(Locale.ROOT)) {
                case "refresh" ->
                    Refresh.target(escaped(field.value())).ifPresent(to -> links.addRedirect(base, to, "Refresh:"));
                case "link" ->
                    LinkHeader.parse(escaped(field.value()))
                            .forEach(link -> Relations.add(links, base, link.target(), link.relations(), "Link:"));
                case "content-location" -> links.add(base, escaped(field.value()), Hop.IMPLIED, "Content-Location:");
                default -> {}
            }
        }
    }

    /** Browsers send the bytes of a header's URL back as they came, whether those are UTF-8 or not. */
    private static String escaped(String value) {
        var ascii = new StringBuilder(value.length());
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c < 0x80) {
                ascii.append(c);
            } else {
                ascii.append('%').append(HEX.toHexDigits((byte) c));
            }
        }
        return ascii.toString();
    }
}
