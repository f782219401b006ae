package org.harrow.engine.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.JobFormat;
import org.harrow.engine.chain.Failures;

/** Copies a job's configuration: its top-level files but for logs, and {@code resources/}. */
record JobCopy(JobFolder source) {
    private static final Pattern NAME = Pattern.compile("[^./\\\\\\p{Cntrl}][^/\\\\\\p{Cntrl}]{0,200}");

    /** Returns the new folder, which is beside the old. */
    Path to(String name, boolean asProfile) {
        if (!NAME.matcher(name).matches()) {
            throw new RefusedException(
                    "'" + Printable.line(name) + "' cannot name a job: it must be a plain folder name");
        }
        Path target = source.path().resolveSibling(name);
        if (Files.isRegularFile(target) || JobFolder.entries(target).findAny().isPresent()) {
            throw new RefusedException(target + " exists and is not empty");
        }
        try {
            Files.createDirectories(target);
            for (Path file : JobFolder.entries(source.path())
                    .filter(Files::isRegularFile)
                    .toList()) {
                String fileName = String.valueOf(file.getFileName());
                if (!fileName.startsWith("job.log")
                        && !fileName.startsWith(".")
                        && !fileName.endsWith(JobFormat.SUFFIX)
                        && !fileName.endsWith(JobFolder.CONFIG)) {
                    copy(file, target.resolve(fileName));
                }
            }
            copyResources(target);
            String plain = String.valueOf(source.configFile().getFileName()).replaceFirst("^" + JobFolder.PROFILE, "");
            Path config = target.resolve(asProfile ? JobFolder.PROFILE + plain : plain);
            if (source.foreignFile().isPresent()) {
                copy(source.configFile(), config);
            } else {
                // Never a link, or an edit of the copy could change the original.
                Files.copy(source.configFile(), config, StandardCopyOption.COPY_ATTRIBUTES);
            }
            return target;
        } catch (IOException e) {
            throw new RefusedException(
                    source.name() + " cannot be copied to " + target + ": " + Failures.describe(e), e);
        }
    }

    private void copyResources(Path target) throws IOException {
        Path resources = source.path().resolve("resources");
        if (Files.isDirectory(resources)) {
            try (Stream<Path> files = Files.walk(resources)) {
                for (Path file : files.toList()) {
                    copy(file, target.resolve(source.path().relativize(file)));
                }
            }
        }
    }

    /** A link stays a link: a copy of what it leads to would be within a web user's reach. */
    private static void copy(Path file, Path target) throws IOException {
        if (Files.isSymbolicLink(file)) {
            Files.createSymbolicLink(target, file.toRealPath());
        } else {
            Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
        }
    }
}
