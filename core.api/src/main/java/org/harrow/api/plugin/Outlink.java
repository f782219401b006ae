package org.harrow.api.plugin;

import org.harrow.api.url.WebUrl;

/**
 * A reference found in a response. Immutable.
 *
 * @param url absolute; its fragment is dropped
 * @param context where it stood, such as {@code a/@href}
 * @param pathRelative whether it was written relative to the page's directory, as {@code x/y.html} is and {@code /x} is not
 * @param attributes what the candidate gets beyond those that it inherits
 */
public record Outlink(WebUrl url, Hop hop, String context, boolean pathRelative, Attributes attributes) {
    public Outlink {
        url = url.withoutFragment();
    }

    public Outlink(WebUrl url, Hop hop, String context) {
        this(url, hop, context, false, Attributes.NONE);
    }

    public <T> Outlink with(Attribute<T> attribute, T value) {
        return new Outlink(url, hop, context, pathRelative, attributes.with(attribute, value));
    }
}
