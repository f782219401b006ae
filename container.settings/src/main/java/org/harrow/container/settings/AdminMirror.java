package org.harrow.container.settings;

import java.io.IOException;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.harrow.api.control.ContainerSettings;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** The container's values as a configuration, which any bundle can take or update. It needs the {@link Keeper}'s lock. */
final class AdminMirror {
    private final ConfigurationAdmin admin;
    private final Consumer<String> messages;
    private Map<String, String> published = Map.of();

    AdminMirror(ConfigurationAdmin admin, Consumer<String> messages) {
        this.admin = admin;
        this.messages = messages;
    }

    /** Listeners hear of it only if something differs. */
    void publish(Map<String, String> texts) {
        published = texts;
        try {
            var _ = configuration().updateIfDifferent(FrameworkUtil.asDictionary(new HashMap<String, Object>(texts)));
        } catch (IOException | IllegalStateException e) {
            messages.accept("Configuration Admin did not take the container's settings: " + Member.words(e));
        }
    }

    /** The values that someone else has put into the configuration. A key that was left out keeps its value. */
    Map<String, String> foreignChanges() throws IOException {
        Map<String, String> changes = new TreeMap<>();
        Dictionary<String, Object> properties = configuration().getProperties();
        if (properties != null) {
            FrameworkUtil.asMap(properties).forEach((key, value) -> {
                if (!key.startsWith("service.") && !value.toString().equals(published.get(key))) {
                    changes.put(key, value.toString());
                }
            });
        }
        return changes;
    }

    private Configuration configuration() throws IOException {
        // The location "?" opens it to every bundle.
        return admin.getConfiguration(ContainerSettings.PID, "?");
    }
}
