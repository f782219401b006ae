package org.harrow.container.profiles;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.Profiles;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/**
 * The profiles that there are at one moment, not yet read. The folder's win over the plug-ins', and those over Harrow's own.
 *
 * @param problem why the folder cannot be listed
 */
record Sources(SortedMap<String, Source> byName, Optional<String> problem) {
    /** Editors' lock and backup files start with a dot or a hash, or have a further ending. */
    private static final Pattern FILE_NAME = Pattern.compile("([^.#].*)\\.ya?ml", Pattern.CASE_INSENSITIVE);

    static Sources find(BundleContext context, Optional<Path> folder) {
        SortedMap<String, Source> byName = new TreeMap<>();
        Stream.of(context.getBundles())
                .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                .sorted(Comparator.comparing((Bundle bundle) -> !bundle.equals(context.getBundle()))
                        .thenComparing(Bundle::getVersion)
                        .thenComparing(Bundle::getLocation))
                .forEach(bundle -> byName.putAll(named(inBundle(bundle))));
        if (folder.isPresent() && !Files.notExists(folder.get())) {
            try (Stream<Path> files = Files.list(folder.get())) {
                byName.putAll(named(files.sorted().map(Source.InFolder::of).toList()));
            } catch (IOException | UncheckedIOException e) {
                return new Sources(byName, Optional.of("The profiles in " + folder.get() + " cannot be listed: " + e));
            }
        }
        return new Sources(byName, Optional.empty());
    }

    private static List<? extends Source> inBundle(Bundle bundle) {
        try {
            String folder = bundle.getHeaders("").get(Profiles.HEADER);
            Enumeration<String> entries = folder == null ? null : bundle.getEntryPaths(folder.strip());
            return entries == null
                    ? List.of()
                    : Collections.list(entries).stream()
                            .map(entry -> new Source.InBundle(bundle, entry, bundle.getLastModified()))
                            .toList();
        } catch (IllegalStateException _) {
            // It was uninstalled just now.
            return List.of();
        }
    }

    private static SortedMap<String, Source> named(List<? extends Source> sources) {
        SortedMap<String, Source> byName = new TreeMap<>();
        for (Source source : sources) {
            Matcher name =
                    FILE_NAME.matcher(source.place().substring(source.place().lastIndexOf('/') + 1));
            if (name.matches()) {
                byName.merge(name.group(1), source, Source.Rivals::new);
            }
        }
        return byName;
    }
}
