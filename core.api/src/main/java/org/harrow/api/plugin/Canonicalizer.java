package org.harrow.api.plugin;

import org.harrow.api.settings.Settings;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One step from a URL to the key under which the frontier remembers having seen it. The key is never requested. Many
 * threads call it at once, for every new link.
 */
@ConsumerType
public interface Canonicalizer extends JobService {
    /** The first canonicalizer gets the URL without its fragment and userinfo; each later one, the last result. */
    String canonicalize(String url, Settings settings);
}
