package org.harrow.shell.command;

import java.util.List;
import org.harrow.api.control.Profiles;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Setting;

/** What completion offers for an argument. */
public enum Completion {
    NOTHING,
    FILES,
    FOLDERS,
    PROFILES,
    SHELLS,
    JOB_KEYS,
    JOB_ASSIGNMENTS,
    CONTAINER_KEYS,
    CONTAINER_ASSIGNMENTS,
    /** The values of the setting that the word before names, or of which the option is a short form. */
    VALUES;

    static Completion ofLabel(String label) {
        return switch (label) {
            case "FILE" -> FILES;
            case "DIR" -> FOLDERS;
            default -> NOTHING;
        };
    }

    static Completion of(Usage.Parameter parameter) {
        return switch (parameter.holds()) {
            case LOCAL -> FILES;
            case ASSIGNMENTS -> JOB_ASSIGNMENTS;
            case KEY -> JOB_KEYS;
            case VALUE -> VALUES;
            case TEXT ->
                switch (parameter.name()) {
                    case "key" -> CONTAINER_KEYS;
                    case "profile" -> PROFILES;
                    case "dir" -> FOLDERS;
                    default -> NOTHING;
                };
        };
    }

    /** The words that the container knows; files and values depend on what is typed. */
    List<String> words(Services services) {
        return switch (this) {
            case PROFILES -> services.find(Profiles.class).map(Profiles::names).orElse(List.of());
            case SHELLS -> CompletionScript.SHELLS;
            default ->
                settings(services).stream()
                        .map(setting -> setting.key() + (assigns() ? "=" : ""))
                        .distinct()
                        .toList();
        };
    }

    List<Setting<?>> settings(Services services) {
        return switch (this) {
            case JOB_KEYS, JOB_ASSIGNMENTS -> services.jobs().settings();
            case CONTAINER_KEYS, CONTAINER_ASSIGNMENTS ->
                services.all(ContainerService.class).stream()
                        .flatMap(service -> service.settings().stream())
                        .toList();
            default -> List.of();
        };
    }

    private boolean assigns() {
        return this == JOB_ASSIGNMENTS || this == CONTAINER_ASSIGNMENTS;
    }
}
