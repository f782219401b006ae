package org.harrow.write.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Scratch;
import org.harrow.write.io.Sha256Stream;

/** The checksums of a launch's WARCs and index, as {@code sha256sum -c} reads them in the launch's folder. */
public final class Manifest {
    private static final Pattern LINE = Pattern.compile("([0-9a-f]{64}) [ *](.+)");

    private Manifest() {}

    /** The SHA-256 of each file, by its path from the launch's folder. */
    public static SortedMap<String, String> read(LaunchFolder launch) throws IOException {
        SortedMap<String, String> sums = new TreeMap<>();
        if (Files.exists(launch.manifest())) {
            Lines.read(launch.manifest(), (text, _) -> {
                Matcher line = LINE.matcher(text);
                if (!line.matches()) {
                    throw new IllegalArgumentException("not a SHA-256 checksum and a file name");
                }
                sums.put(line.group(2), line.group(1));
            });
        }
        return sums;
    }

    /**
     * Adds the WARCs that the manifest lacks, and the index as it is now. A WARC keeps its first checksum, so that
     * later damage stays visible.
     *
     * @param written what the writer summed up as it wrote, by file name; other files are read
     */
    public static void update(LaunchFolder launch, Function<String, Optional<Sha256Stream.Sum>> written)
            throws IOException {
        SortedMap<String, String> sums = read(launch);
        for (Path warc : launch.warcFiles()) {
            if (!sums.containsKey(pathOf(launch, warc))) {
                long size = Files.size(warc);
                Optional<Sha256Stream.Sum> known =
                        written.apply(warc.getFileName().toString()).filter(sum -> sum.size() == size);
                sums.put(pathOf(launch, warc), known.isPresent() ? known.get().sha256() : sha256(warc));
            }
        }
        sums.remove(pathOf(launch, launch.index()));
        if (Files.exists(launch.index())) {
            sums.put(pathOf(launch, launch.index()), sha256(launch.index()));
        }
        Scratch.replace(launch.manifest(), out -> {
            for (Map.Entry<String, String> sum : sums.entrySet()) {
                out.write((sum.getValue() + "  " + sum.getKey() + "\n").getBytes(UTF_8));
            }
        });
    }

    /** The name under which the manifest lists a file. */
    public static String pathOf(LaunchFolder launch, Path file) {
        return launch.directory().relativize(file).toString().replace(File.separatorChar, '/');
    }

    private static String sha256(Path file) throws IOException {
        return Sha256Stream.of(Files.newInputStream(file)).sha256();
    }
}
