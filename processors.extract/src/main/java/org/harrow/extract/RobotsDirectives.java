package org.harrow.extract;

import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;

/** The directives of a robots meta tag or an X-Robots-Tag header. */
public final class RobotsDirectives {
    /** The note that an HTML page's own nofollow leaves on its visit. */
    public static final String META_NOTE = "metaRobots";

    private static final String PRODUCT_TOKEN = "harrow";

    /** These end in a colon too, but name no crawler. */
    private static final Set<String> WITH_VALUE =
            Set.of("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after");

    private RobotsDirectives() {}

    /** Whether a meta tag's name, or the name before a header's colon, means this crawler. */
    public static boolean addressesUs(String name) {
        return name.equalsIgnoreCase("robots") || name.equalsIgnoreCase(PRODUCT_TOKEN);
    }

    /** Whether a list such as {@code noindex, nofollow} or {@code otherbot: none} forbids us to follow links. */
    public static boolean forbidFollowing(String directives) {
        boolean ours = true;
        for (var items = new StringTokenizer(directives.toLowerCase(Locale.ROOT), ",;"); items.hasMoreTokens(); ) {
            String item = items.nextToken();
            int colon = item.indexOf(':');
            if (colon >= 0) {
                String name = item.substring(0, colon).strip();
                if (WITH_VALUE.contains(name) || name.contains(" ")) {
                    continue;
                }
                ours = addressesUs(name);
            }
            for (var words = new StringTokenizer(item.substring(colon + 1)); ours && words.hasMoreTokens(); ) {
                String word = words.nextToken();
                if (word.equals("nofollow") || word.equals("none")) {
                    return true;
                }
            }
        }
        return false;
    }
}
