package org.harrow.write.wacz;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.LogEntry;
import org.harrow.write.index.Revisits;
import org.harrow.write.io.Background;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Scratch;
import org.harrow.write.io.Sha256Stream;
import org.harrow.write.io.SortedLines;
import org.harrow.write.warc.WarcinfoRecord;

/** Packs one finished launch in the WACZ 1.1.1 format. One thread may use it, once. */
public final class Wacz {
    public static final String DATA_PACKAGE = "datapackage.json";
    public static final String DATA_PACKAGE_DIGEST = "datapackage-digest.json";
    public static final String PAGES = "pages/pages.jsonl";
    public static final String ARCHIVE = "archive/";
    public static final String INDEXES = "indexes/";

    private static final String ORIGINALS = "originals.warc.gz";

    private final LaunchFolder launch;
    private final String jobName;
    private String lastOriginal = "";
    private long originals;
    private long unresolved;

    /**
     * What was packed.
     *
     * @param originals records of earlier launches that were copied in, since revisits refer to them
     * @param unresolved revisits whose original the job does not have
     */
    record Packed(long pages, long originals, long unresolved) {
        Optional<String> warning() {
            return unresolved == 0
                    ? Optional.empty()
                    : Optional.of(
                            unresolved + " revisit records refer to captures that this job does not have; the WACZ"
                                    + " replays those URLs only beside the archives that hold them");
        }
    }

    Wacz(LaunchFolder launch, String jobName) {
        this.launch = launch;
        this.jobName = jobName;
    }

    Path defaultFile() {
        return launch.directory()
                .resolve(jobName.replaceAll("[^\\p{L}\\p{N}._-]", "_") + "-" + launch.name() + ".wacz");
    }

    /** The index is made beside the copying of the WARCs, which takes about as long. */
    Packed pack(Path file, String description) throws IOException {
        try (PageList pages = new PageList(launch.directory());
                Revisits revisits = new Revisits(launch);
                SortedLines index = new SortedLines(launch.directory());
                Scratch copies = Scratch.in(launch.directory());
                Scratch blocks = Scratch.in(launch.directory());
                Scratch summary = Scratch.in(launch.directory());
                Background other = new Background()) {
            Background.Pending<?> read = other.start(() -> readIndex(index));
            LogEntry.read(launch.jsonLog(), entry -> {
                pages.offer(entry);
                if (entry.isRevisit()) {
                    revisits.add(entry);
                }
            });
            var _ = read.await();
            Background.Pending<?> indexed = other.start(() -> {
                copyOriginals(revisits, index, copies);
                writeIndex(index, blocks, summary);
                return true;
            });
            Scratch.replace(file, out -> {
                PackageZip zip = new PackageZip(out);
                for (Path warc : launch.warcFiles()) {
                    zip.store(ARCHIVE + warc.getFileName(), warc);
                }
                pages.writeTo(zip);
                var _ = indexed.await();
                // The format demands a WARC, even of a launch that captured nothing.
                if (originals > 0 || launch.warcFiles().isEmpty()) {
                    zip.store(ARCHIVE + ORIGINALS, copies.file());
                }
                zip.store(INDEXES + BlockIndex.BLOCKS, blocks.file());
                zip.store(INDEXES + BlockIndex.SUMMARY, summary.file());
                zip.finish(jobName + " " + launch.name(), description);
            });
            return new Packed(pages.count(), originals, unresolved);
        }
    }

    private boolean readIndex(SortedLines index) throws IOException {
        Set<String> named = new HashSet<>();
        Lines.read(launch.captureList().orElse(launch.index()), (line, _) -> {
            named.add(IndexEntry.parse(line).location().filename());
            index.add(line);
        });
        for (String name : named) {
            if (!Files.exists(launch.warc(name))) {
                throw new IOException(launch.warc(name) + " is in the index, but is missing");
            }
        }
        return true;
    }

    private void copyOriginals(Revisits revisits, SortedLines index, Scratch warc) throws IOException {
        warc.write(out -> {
            Sha256Stream copies = new Sha256Stream(out);
            copies.write(WarcinfoRecord.described(
                    ORIGINALS, "Records of earlier launches that this launch's revisits refer to"));
            unresolved = revisits.resolve(match -> copy(match, copies, index));
        });
    }

    private void copy(Revisits.Match match, Sha256Stream copies, SortedLines index) throws IOException {
        IndexEntry original = match.original();
        if (original.recordId().equals(lastOriginal)) {
            return;
        }
        lastOriginal = original.recordId();
        originals++;
        index.add(original.at(ORIGINALS, copies.size()).line());
        IndexEntry.Location location = original.location();
        try (FileChannel warc = FileChannel.open(match.warc())) {
            for (long done = 0; done < location.length(); ) {
                long count = warc.transferTo(
                        location.offset() + done, location.length() - done, Channels.newChannel(copies));
                if (count <= 0) {
                    throw new EOFException(match.warc() + " ends before the record at " + location.offset() + " does");
                }
                done += count;
            }
        }
    }

    private static void writeIndex(SortedLines index, Scratch blocks, Scratch summary) throws IOException {
        blocks.write(blocksOut -> summary.write(summaryOut -> {
            BlockIndex writer = new BlockIndex(blocksOut, summaryOut);
            index.drain(writer::add);
            writer.flush();
        }));
    }
}
