package org.harrow.api.browser;

import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes a particular site show what it has, as a reader would: by dismissing a banner, say, or opening all comments.
 * Register it as an ordinary component; all jobs share it, and many threads call it at once.
 *
 * <pre>{@code
 * @Component
 * public class OpenComments implements Behaviour {
 *     public boolean appliesTo(WebUrl url) {
 *         return url.host().equals("forum.example.org");
 *     }
 *
 *     public void perform(LivePage page) {
 *         while (page.click("button.more-comments")) {}
 *     }
 * }
 * }</pre>
 */
@ConsumerType
public interface Behaviour {
    boolean appliesTo(WebUrl url);

    /** Runs when the page has loaded and settled, before it is scrolled. If it throws, the rendering goes on. */
    void perform(LivePage page);
}
