package org.harrow.browser.explore;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.harrow.browser.chromium.Fields;
import org.harrow.browser.page.Tab;

/**
 * What a page shows at one moment. Immutable.
 *
 * @param parts the visible texts and images by their places in the DOM, in order
 */
record Snapshot(String url, String title, Map<String, String> parts, List<Control> controls) {
    static Snapshot of(Tab tab) {
        Fields fields = tab.probe("snapshot");
        Map<String, String> parts = new LinkedHashMap<>();
        fields.objects("parts").forEach(part -> parts.put(part.text("path"), part.text("text")));
        return new Snapshot(
                fields.text("url"),
                fields.text("title"),
                parts,
                fields.objects("controls").stream().map(Control::of).toList());
    }
}
