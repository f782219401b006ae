package org.harrow.container.profiles;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.SettingsFormat;
import org.osgi.framework.Bundle;

/** Where a profile's text is. Two are equal as long as it has not changed. */
sealed interface Source {
    /** The file, as messages name it. */
    String place();

    /** The file or the bundle, as lists name it. */
    String origin();

    /** The values by dotted key, or a {@link RefusedException} with every problem and its line. */
    Map<String, Object> read(SettingsFormat format);

    /** A file in the profiles folder. */
    record InFolder(Path file, List<?> stamp) implements Source {
        static InFolder of(Path file) {
            try {
                BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
                return new InFolder(file, Arrays.asList(found.fileKey(), found.size(), found.lastModifiedTime()));
            } catch (IOException _) {
                // Reading it will say why.
                return new InFolder(file, List.of());
            }
        }

        @Override
        public String place() {
            return file.toString();
        }

        @Override
        public String origin() {
            return place();
        }

        @Override
        public Map<String, Object> read(SettingsFormat format) {
            // Opening a named pipe would wait for ever.
            if (!Files.isRegularFile(file)) {
                throw new RefusedException(file + ": this is not a file");
            }
            try (InputStream bytes = new FileInputStream(file.toFile())) {
                return format.readTemplate(place(), bytes);
            } catch (IOException e) {
                throw new RefusedException("cannot read " + e.getMessage(), e);
            }
        }
    }

    /** An entry of a bundle. */
    record InBundle(Bundle bundle, String entry, long modified) implements Source {
        @Override
        public String place() {
            return origin() + "/" + entry;
        }

        @Override
        public String origin() {
            return bundle.getSymbolicName();
        }

        @Override
        public Map<String, Object> read(SettingsFormat format) {
            try (InputStream bytes = bundle.getEntry(entry).openStream()) {
                return format.readTemplate(place(), bytes);
            } catch (IOException | IllegalStateException e) {
                throw new RefusedException("cannot read " + place() + ": " + e.getMessage(), e);
            }
        }
    }

    /** Two files that claim one name, of which neither can be preferred. */
    record Rivals(Source first, Source second) implements Source {
        @Override
        public String place() {
            return first.place();
        }

        @Override
        public String origin() {
            return first.origin();
        }

        @Override
        public Map<String, Object> read(SettingsFormat format) {
            throw new RefusedException(first.place() + ": " + second.place() + " has the same name; remove one");
        }
    }
}
