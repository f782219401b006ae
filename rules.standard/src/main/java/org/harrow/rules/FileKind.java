package org.harrow.rules;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.harrow.api.url.WebUrl;

/** What a URL's file extension says about its content. */
public enum FileKind {
    IMAGE("apng avif bmp cur gif heic ico jfif jpe jpeg jpg jxl png svg svgz tif tiff webp"),
    AUDIO("aac aif aiff flac m3u m4a mid midi mp2 mp3 oga ogg opus wav weba wma"),
    VIDEO("3gp asf avi flv m3u8 m4s m4v mkv mov mp4 mpd mpeg mpg ogv ram rm smil ts webm wmv"),
    /** Styles, scripts, fonts and the data that scripts load. */
    PAGE_PART("css eot js json mjs otf ttf vtt wasm webmanifest woff woff2"),
    FLASH("swf"),
    DOCUMENT("csv doc docm docx epub odg odp ods odt pdf pps ppsx ppt pptx rtf xls xlsm xlsx"),
    OTHER("");

    private static final Map<String, FileKind> BY_EXTENSION = new HashMap<>();

    static {
        for (FileKind kind : values()) {
            for (String extension : kind.extensions.split(" ", -1)) {
                BY_EXTENSION.put(extension, kind);
            }
        }
    }

    private final String extensions;

    FileKind(String extensions) {
        this.extensions = extensions;
    }

    public static FileKind of(WebUrl url) {
        String path = url.path();
        int dot = path.lastIndexOf('.');
        return dot < 0
                ? OTHER
                : BY_EXTENSION.getOrDefault(path.substring(dot + 1).toLowerCase(Locale.ROOT), OTHER);
    }

    /** Whether browsers load such files to show a page. */
    public boolean isEmbeddable() {
        return this != DOCUMENT && this != OTHER;
    }
}
