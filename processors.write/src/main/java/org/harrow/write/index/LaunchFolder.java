package org.harrow.write.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Scratch;
import org.harrow.write.io.SortedLines;

/** Where a launch keeps its archive. */
public record LaunchFolder(Path directory) {
    /** The folder's launches, oldest first. The link {@code latest} is not one of them. */
    public static List<LaunchFolder> ofJob(Path jobDirectory) throws IOException {
        return list(jobDirectory).stream()
                .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                .map(LaunchFolder::new)
                .filter(LaunchFolder::exists)
                .toList();
    }

    /** Whether the folder is a launch's. */
    public boolean exists() {
        return Files.isDirectory(warcs()) || Files.exists(index()) || Files.exists(crawlLog());
    }

    /** The job's other launches, oldest first. */
    public List<LaunchFolder> siblings() throws IOException {
        Path real = directory.toRealPath();
        return ofJob(real.resolveSibling("")).stream()
                .filter(other -> !other.directory.equals(real))
                .toList();
    }

    public String name() {
        return String.valueOf(directory.getFileName());
    }

    public Path warcs() {
        return directory.resolve("warcs");
    }

    /** The WARC that an index or a log names. The name cannot lead out of the folder. */
    public Path warc(String filename) {
        return warcs().resolve(filename.replace('/', '_').replace('\\', '_'));
    }

    /** The finished WARCs, by name. */
    public List<Path> warcFiles() throws IOException {
        return warcsEndingWith(".warc.gz");
    }

    /** The WARCs that are being written, or were when the crawl was killed. */
    public List<Path> openWarcFiles() throws IOException {
        return warcsEndingWith(".open");
    }

    public Path indexes() {
        return directory.resolve("indexes");
    }

    public Path index() {
        return indexes().resolve("index.cdxj");
    }

    /** The index's lines in the order of capture. It is not named .cdxj, which replay tools take for sorted. */
    public Path journal() {
        return indexes().resolve("index.unsorted");
    }

    public Path manifest() {
        return directory.resolve("manifest.sha256");
    }

    public Path crawlLog() {
        return directory.resolve("logs/crawl.log");
    }

    public Path jsonLog() {
        return directory.resolve("logs/crawl.jsonl");
    }

    public Path notFollowedLog() {
        return directory.resolve("logs/not-followed.jsonl");
    }

    /** Whether the journal has lines that the index lacks. While a WARC is open, they may not have been committed. */
    public boolean indexLags() throws IOException {
        return journal().toFile().length() > index().toFile().length()
                && openWarcFiles().isEmpty();
    }

    /** The file that lists the launch's committed captures, if there is one. */
    public Optional<Path> captureList() throws IOException {
        return Optional.of(indexLags() ? journal() : index()).filter(Files::exists);
    }

    /** Makes the index from the journal. */
    public void sortIndex() throws IOException {
        try (SortedLines sorted = new SortedLines(directory)) {
            if (Files.exists(journal())) {
                Lines.read(journal(), (line, _) -> sorted.add(line));
            }
            Scratch.replace(index(), out -> sorted.drain(line -> out.write((line + "\n").getBytes(UTF_8))));
        }
    }

    private List<Path> warcsEndingWith(String suffix) throws IOException {
        return Files.isDirectory(warcs())
                ? list(warcs()).stream()
                        .filter(file -> file.toString().endsWith(suffix))
                        .toList()
                : List.of();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
