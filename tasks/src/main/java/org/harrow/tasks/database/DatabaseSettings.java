package org.harrow.tasks.database;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** Which database holds the tasks' records. */
public final class DatabaseSettings {
    private static final String POSTGRESQL = "jdbc:postgresql://";
    private static final Pattern FORM =
            Pattern.compile(POSTGRESQL + "(?:(?:[\\w.-]++|\\[[^\\]]++\\])(?::\\d{1,5}+)?,?)++/.*");
    private static final Pattern CREDENTIALS = Pattern.compile("(?i)password|^[^?]*@");

    static final Setting<Optional<String>> URL = Setting.of(
                    "tasks.database.url",
                    SettingType.scalar("JDBC URL", DatabaseSettings::checkedUrl).optional(),
                    "",
                    "A PostgreSQL database that several containers share, as jdbc:postgresql://HOST:PORT/NAME. If it is"
                            + " left empty, the tasks' records are kept by an embedded H2 in the jobs folder.")
            .privileged();
    static final Setting<String> USER = Setting.of(
                    "tasks.database.user",
                    SettingType.TEXT,
                    "",
                    "The PostgreSQL user. The first container to connect creates two tables.")
            .privileged();
    static final Setting<Secret> PASSWORD = Setting.of(
                    "tasks.database.password", SettingType.SECRET, "", "That user's password.")
            .privileged();

    public static final List<Setting<?>> ALL = List.of(URL, USER, PASSWORD);

    private DatabaseSettings() {}

    public static boolean isShared(Settings settings) {
        return settings.get(URL).isPresent();
    }

    /** The refusals do not repeat the URL, which may hold a password. */
    private static String checkedUrl(String url) {
        if (CREDENTIALS.matcher(url).find()) {
            throw new IllegalArgumentException(
                    "give the name and password in tasks.database.user and tasks.database.password, not in the URL");
        } else if (!FORM.matcher(url.strip()).matches()) {
            throw new IllegalArgumentException(
                    "write it as " + POSTGRESQL + "HOST:PORT/NAME, or leave it empty for the embedded database");
        }
        return url.strip();
    }
}
