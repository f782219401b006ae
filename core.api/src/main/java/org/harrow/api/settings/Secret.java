package org.harrow.api.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A password or token, written as {@code env:NAME}, {@code file:PATH} or the value itself. It never prints its value.
 * Immutable; any thread may use it.
 */
public final class Secret {
    /** What stands in a secret's place in logs, archives and copies of the configuration. */
    public static final String MASK = "********";

    private static final String ENVIRONMENT = "env:";
    private static final String FILE = "file:";

    private final String written;

    public Secret(String written) {
        this.written = written;
    }

    /**
     * The value. A file's byte order mark and final line break are not part of it.
     *
     * @throws IllegalArgumentException if the variable or the file is missing
     */
    public String reveal(Path jobDirectory) {
        if (written.startsWith(ENVIRONMENT)) {
            String name = written.substring(ENVIRONMENT.length());
            String value = System.getenv(name);
            if (value == null) {
                throw new IllegalArgumentException("the environment variable " + name + " is not set");
            }
            return value;
        }
        if (written.startsWith(FILE)) {
            Path file = jobDirectory.resolve(written.substring(FILE.length()));
            try {
                return Files.readString(file).replaceAll("\\A\\uFEFF|\\r?\\n\\z", "");
            } catch (IOException e) {
                throw new IllegalArgumentException("the secret's file " + file + " cannot be read", e);
            }
        }
        return written;
    }

    /** A YAML value with every literal masked; references to the environment or a file stay. */
    public static Object maskLiterals(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(Secret::maskLiterals).toList();
            case Map<?, ?> map -> {
                Map<Object, Object> masked = new LinkedHashMap<>();
                map.forEach((name, item) -> masked.put(name, maskLiterals(item)));
                yield masked;
            }
            default -> new Secret(value.toString()).toString();
        };
    }

    @Override
    public String toString() {
        return written.isEmpty() || written.startsWith(ENVIRONMENT) || written.startsWith(FILE) ? written : MASK;
    }
}
