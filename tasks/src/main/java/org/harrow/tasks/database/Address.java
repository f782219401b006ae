package org.harrow.tasks.database;

import java.nio.file.Path;
import java.util.Optional;
import org.harrow.api.settings.Settings;

/** Where the database is and how to get in. Equal addresses can keep their connections. Immutable. */
public record Address(String url, String user, String password) {
    private static final String H2 = "jdbc:h2:file:";

    /**
     * Reads the password as it is now.
     *
     * @param folder for the embedded database
     */
    public static Address of(Settings settings, Path jobsDirectory, Path folder) {
        Optional<String> shared = settings.get(DatabaseSettings.URL);
        if (shared.isPresent()) {
            return new Address(
                    shared.get(),
                    settings.get(DatabaseSettings.USER),
                    settings.get(DatabaseSettings.PASSWORD).reveal(jobsDirectory));
        } else if (folder.toString().contains(";")) {
            throw new IllegalArgumentException("H2 cannot keep a database in " + folder + ", whose path has a ';'");
        }
        return new Address(H2 + folder.toAbsolutePath().resolve("records"), "", "");
    }

    public boolean isEmbedded() {
        return url.startsWith(H2);
    }

    @Override
    public String toString() {
        return isEmbedded() ? url.substring(H2.length()) + ".mv.db" : url;
    }
}
