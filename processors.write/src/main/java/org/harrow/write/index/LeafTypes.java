package org.harrow.write.index;

import java.util.List;
import java.util.Set;

/** The media types that are known to carry no links. Only these may be requested conditionally. */
public final class LeafTypes {
    private static final Set<String> FAMILIES = Set.of("image", "audio", "video", "font");

    /** Drawings and playlists, which hide in those families. */
    private static final List<String> LINKING =
            List.of("svg", "xml", "mpegurl", "mpd", "scpls", "asf", "asx", "realaudio");

    private static final Set<String> OTHERS = Set.of(
            "application/zip",
            "application/x-7z-compressed",
            "application/x-tar",
            "application/x-iso9660-image",
            "application/ogg",
            "application/wasm",
            "application/font-woff",
            "application/vnd.ms-fontobject");

    private LeafTypes() {}

    public static boolean contains(String mediaType) {
        int slash = mediaType.indexOf('/');
        return FAMILIES.contains(mediaType.substring(0, Math.max(slash, 0)))
                ? LINKING.stream().noneMatch(mediaType::contains)
                : OTHERS.contains(mediaType);
    }
}
