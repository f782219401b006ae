package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Spool;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.spi.ArchiveReader;
import org.harrow.api.spi.CommittedFile;
import org.harrow.api.spi.LaunchFinisher;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.Manifest;
import org.harrow.write.io.Libdeflate;
import org.harrow.write.io.Scratch;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Stores every capture in a WARC and in the launch's index. Records are built and compressed on the visit's thread with
 * no lock held; the effect only appends them.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "warc", stage = Stage.WRITE, required = true, bounded = true)
public final class WarcWriter implements Processor, LaunchFinisher, ArchiveReader {
    /** An operator who stops a crawl does not wait for more than this to be sorted. */
    private static final long MAX_SORTED_AT_STOP = 256 << 20;

    /** Text shrinks to about a quarter. A good guess saves copying the members as their spool grows. */
    private static final int MAX_EXPECTED = 16 << 10;

    private static final int COMPANIONS_EXPECTED = 3 << 10;

    private final RecordCompressor compressor = new RecordCompressor(Libdeflate.loads());
    private @Nullable Started started;

    private record Started(
            JobContext job, LaunchFolder launch, WarcFiles files, CommittedFile journal, ReadBack readBack) {}

    @Override
    public List<Setting<?>> settings() {
        return WarcSettings.ALL;
    }

    @Override
    public void start(JobContext job) throws IOException {
        LaunchFolder launch = new LaunchFolder(job.launchDirectory());
        for (Path folder : List.of(launch.directory(), launch.warcs(), launch.indexes())) {
            Scratch.sweep(Files.createDirectories(folder));
        }
        WarcFiles files = new WarcFiles(job, launch.warcs());
        CommittedFile journal = job.archive().append(launch.journal());
        started = new Started(job, launch, files, journal, new ReadBack(job, launch, files, journal));
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.capture().isPresent();
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        WarcFiles files = started().files();
        VisitRecords records = new VisitRecords(visit, visit.capture().orElseThrow());
        int level = visit.settings().get(WarcSettings.LEVEL);
        if (records.main().block().size() < visit.settings().get(WarcSettings.OWN_FILE_SIZE)) {
            Spool spool = visit.spool();
            spool.expect(Math.min(records.main().block().size() / 4, MAX_EXPECTED) + COMPANIONS_EXPECTED);
            compressor.write(records.main(), level, spool);
            IndexEntry entry = records.indexEntry(spool.size());
            writeCompanions(records, level, spool);
            Body members = spool.body();
            visit.onDone(done -> index(done, entry, files.append(members)));
        } else {
            AtomicLong mainEnd = new AtomicLong();
            WarcFiles.OwnFile own = files.writeOwnFile(out -> {
                compressor.write(records.main(), level, out);
                mainEnd.set(out.size());
                writeCompanions(records, level, out);
            });
            // So that the visit's end deletes the file if the effect never runs.
            visit.memo(WarcFiles.OwnFile.class, () -> own);
            IndexEntry entry = records.indexEntry(mainEnd.get() - own.place().offset());
            visit.onDone(done -> index(done, entry, files.adopt(own)));
        }
        return Verdict.PROCEED;
    }

    @Override
    public Optional<Capture> stored(Visit visit) throws IOException {
        return started().readBack().find(visit);
    }

    @Override
    public void finishLaunch(boolean complete) throws IOException {
        LaunchFolder launch = started().launch();
        if (complete || started().journal().length() <= MAX_SORTED_AT_STOP) {
            launch.sortIndex();
        } else {
            Files.deleteIfExists(launch.index());
        }
        Manifest.update(launch, started().files().finish());
        if (complete) {
            finishAbandoned(launch.siblings());
        }
    }

    @Override
    public void stop() {
        if (started != null) {
            started.files().seal();
        }
        compressor.close();
    }

    /** A launch that was killed and then replaced by a new one has been recovered, but has never come to an end. */
    private void finishAbandoned(List<LaunchFolder> others) {
        for (LaunchFolder other : others) {
            try {
                if (other.indexLags()) {
                    other.sortIndex();
                    Manifest.update(other, _ -> Optional.empty());
                }
            } catch (IOException e) {
                started().job().alert("launch " + other.name() + " could not be indexed: " + e.getMessage());
            }
        }
    }

    private void writeCompanions(VisitRecords records, int level, OutputStream out) throws IOException {
        for (PendingRecord companion : records.companions()) {
            compressor.write(companion, level, out);
        }
    }

    private void index(Visit done, IndexEntry entry, WarcFiles.Place place) throws IOException {
        String line = entry.at(place.filename(), place.offset()).line() + "\n";
        started().journal().append(ByteBuffer.wrap(line.getBytes(UTF_8)));
        done.note(Notes.WARC_FILENAME, place.filename());
        done.note(Notes.WARC_OFFSET, Long.toString(place.offset()));
    }

    private Started started() {
        return Objects.requireNonNull(started, "the writer has not been started");
    }
}
