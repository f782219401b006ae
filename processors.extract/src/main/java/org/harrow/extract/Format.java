package org.harrow.extract;

import org.harrow.api.html.Html;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Visit;

/** What a body is to the extractors. */
public enum Format {
    HTML,
    CSS,
    SCRIPT,
    JSON,
    XML,
    PLAYLIST,
    PDF,
    /** Nothing to read links from. */
    NONE;

    /** By the Content-Type or, where a server gives one that says nothing, by the file's name. */
    public static Format of(Visit visit) {
        return isShown(visit) ? visit.memo(Format.class, () -> detect(visit)) : NONE;
    }

    /** Error pages, the bodies of redirects and whatever is served in place of robots.txt lead nowhere. */
    private static boolean isShown(Visit visit) {
        Capture capture = visit.capture().orElse(null);
        return capture != null
                && visit.candidate().role() != Role.PREREQUISITE
                && (capture.isSuccess()
                        || (capture.status() / 100 == 3
                                && capture.headers().first("Location").isEmpty()));
    }

    private static Format detect(Visit visit) {
        if (Html.isHtml(visit)) {
            return HTML;
        }
        String type = visit.capture().orElseThrow().mediaType();
        return switch (type) {
            case "text/css" -> CSS;
            case "application/pdf", "application/x-pdf" -> PDF;
            case "text/xml", "application/xml" -> XML;
            case "application/json", "text/json" -> JSON;
            case "",
                    "text/plain",
                    "application/octet-stream",
                    "binary/octet-stream",
                    "application/gzip",
                    "application/x-gzip" -> ofName(visit.url().path());
            default -> ofFamily(type);
        };
    }

    private static Format ofFamily(String type) {
        if (isScriptType(type)) {
            return SCRIPT;
        }
        if (type.endsWith("mpegurl")) {
            return PLAYLIST;
        }
        return type.endsWith("+xml") ? XML : type.endsWith("+json") ? JSON : NONE;
    }

    private static Format ofName(String path) {
        return switch (FileTypes.extension(path)) {
            case "css" -> CSS;
            case "js", "mjs" -> SCRIPT;
            case "json", "webmanifest" -> JSON;
            case "xml", "rss", "atom", "rdf", "svg", "svgz" -> XML;
            case "gz" -> path.endsWith(".xml.gz") && path.contains("sitemap") ? XML : NONE;
            case "m3u8", "m3u" -> PLAYLIST;
            case "pdf" -> PDF;
            default -> NONE;
        };
    }

    /** Whether a lowercase media type is one of the many that mean JavaScript. */
    public static boolean isScriptType(String type) {
        return type.contains("javascript") || type.endsWith("ecmascript") || type.equals("text/jscript");
    }

    /** Whether the body was named as a sitemap, and so is read as one whatever type its server gives it. */
    public static boolean isNamedSitemap(Visit visit) {
        return visit.candidate().attributes().isSet(Attribute.SITEMAP) && isShown(visit);
    }
}
