package org.harrow.browser.chromium;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;

/** Finds the installed Chromium. */
public final class Executable {
    public static final Setting<Optional<Path>> PATH = Setting.of(
                    "render.chromium",
                    SettingType.PATH.optional(),
                    "",
                    "The Chromium or Chrome to run. If left empty, it is looked for on the PATH.")
            .privileged();

    private static final List<String> NAMES =
            List.of("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");

    private Executable() {}

    public static Optional<Path> find(Settings settings, Path jobDirectory) {
        Optional<Path> named = settings.get(PATH);
        return named.isPresent()
                ? named.map(jobDirectory::resolve).filter(Executable::isProgram)
                : NAMES.stream().flatMap(name -> onPath(name).stream()).findFirst();
    }

    /** What to tell the operator if {@link #find} has nothing. */
    public static String advice(Settings settings) {
        return PATH + ": "
                + settings.get(PATH).map(path -> path + " is not a program").orElse("there is no Chromium on the PATH")
                + ". Rendering needs it: install it (on Debian, 'apt install chromium'), or set this to its path";
    }

    static Optional<Path> onPath(String name) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name))
                .filter(Executable::isProgram)
                .findFirst();
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }
}
