package org.harrow.extract;

import java.util.Locale;
import java.util.Set;

/** The file name extensions that make a string worth a guess. */
public final class FileTypes {
    private static final Set<String> EMBEDDED = words("""
            css js mjs json wasm webmanifest png jpg jpeg gif webp avif svg svgz ico bmp apng cur woff woff2 ttf otf eot
            mp4 m4v webm ogv mov flv mp3 m4a aac ogg oga opus wav flac m3u8 mpd vtt srt swf glb gltf geojson topojson""");
    private static final Set<String> DOCUMENTS = words("""
            html htm xhtml shtml php asp aspx jsp cfm cgi xml rss txt csv tsv pdf doc docx xls xlsx ppt pptx odt ods odp
            rtf epub ics kml kmz gpx tif tiff avi wmv mpg mpeg zip gz tgz bz2 xz 7z rar tar""");

    private static final int LONGEST = "webmanifest".length();

    private FileTypes() {}

    /** What follows the last dot of a path's last segment, in lower case; "" if that cannot be an extension. */
    public static String extension(String path) {
        int dot = path.lastIndexOf('.');
        boolean isExtension = dot >= 0 && path.length() - dot - 1 <= LONGEST && path.indexOf('/', dot) < 0;
        return isExtension ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    /** Whether a path names a file that pages load, rather than link to. */
    public static boolean isEmbedded(String path) {
        return EMBEDDED.contains(extension(path));
    }

    static boolean isKnown(String extension) {
        return EMBEDDED.contains(extension) || DOCUMENTS.contains(extension);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s"));
    }
}
