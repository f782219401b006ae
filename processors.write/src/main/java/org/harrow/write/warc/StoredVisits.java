package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.WarcScanner;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.LaunchFolder;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.ParsingException;
import org.netpreserve.jwarc.WarcCaptureRecord;
import org.netpreserve.jwarc.WarcMetadata;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResponse;
import org.netpreserve.jwarc.WarcRevisit;
import org.osgi.service.component.annotations.Component;

/** Puts the records that {@link VisitRecords} made together again. */
@Component
public final class StoredVisits implements WarcScanner {
    private static final Settings NO_SETTINGS = Settings.of(Map.of());

    @Override
    public List<Warc> list(Path jobDirectory) throws IOException {
        List<Warc> warcs = new ArrayList<>();
        for (LaunchFolder launch : LaunchFolder.ofJob(jobDirectory)) {
            // In this order, a file that is sealed meanwhile is seen twice rather than never.
            Map<Path, Warc> byName = new TreeMap<>();
            for (Path open : launch.openWarcFiles()) {
                Path file = Path.of(open.toString().replaceFirst("\\.open$", ""));
                byName.put(
                        file, new Warc(launch.directory(), file, open.toFile().length(), true));
            }
            for (Path file : launch.warcFiles()) {
                byName.put(
                        file, new Warc(launch.directory(), file, file.toFile().length(), false));
            }
            warcs.addAll(byName.values());
        }
        return warcs;
    }

    @Override
    public void scan(Warc warc, long from, long to, Path scratch, Receiver receiver) throws IOException {
        try (FileChannel file = open(warc.file());
                WarcReader records = new WarcReader(new Window(file.position(from), to));
                Scan scan = new Scan(warc.file(), scratch, receiver)) {
            for (Optional<WarcRecord> next = records.next(); next.isPresent(); next = records.next()) {
                WarcRecord record = next.get();
                if (record instanceof WarcResponse || record instanceof WarcRevisit) {
                    long offset = from + records.position();
                    if (!scan.endAt(offset)) {
                        return;
                    }
                    scan.begin((WarcCaptureRecord) record, offset);
                } else if (record instanceof WarcMetadata metadata) {
                    scan.describe(metadata);
                }
            }
            scan.endAt(to);
        } catch (IllegalArgumentException e) {
            throw new IOException("a record is malformed: " + e.getMessage(), e);
        }
    }

    private static FileChannel open(Path warc) throws IOException {
        try {
            return FileChannel.open(Path.of(warc + ".open"));
        } catch (NoSuchFileException _) {
            return FileChannel.open(warc);
        }
    }

    /** The capture whose records are being read. */
    private static final class Scan implements AutoCloseable {
        private final Path warc;
        private final Path scratch;
        private final Receiver receiver;
        private @Nullable Stored pending;

        Scan(Path warc, Path scratch, Receiver receiver) {
            this.warc = warc;
            this.scratch = scratch;
            this.receiver = receiver;
        }

        void begin(WarcCaptureRecord record, long offset) throws IOException {
            WebUrl url = WebUrl.tryParse(record.target()).filter(WebUrl::isHttp).orElse(null);
            if (url == null || record.body().size() == 0) {
                return;
            }
            Visit visit = new Visit(Candidate.of(Seed.of(url, "")), NO_SETTINGS, scratch);
            pending = new Stored(visit, record instanceof WarcRevisit, offset);
            try {
                HttpResponse http =
                        record instanceof WarcRevisit revisit ? revisit.http() : ((WarcResponse) record).http();
                String type =
                        Capture.mediaTypeOf(http.headers().first("Content-Type").orElse(""));
                long wanted = http.status() / 100 == 2 ? receiver.bytesWanted(url, type) : 0;
                if (wanted > 0) {
                    visit.fetched(StoredCapture.of(record, http, warc, offset, visit, wanted));
                } else {
                    close();
                }
            } catch (ParsingException | IllegalArgumentException e) {
                receiver.unreadable(offset, "the response for " + url + " is malformed: " + e.getMessage());
                close();
            }
        }

        /** The outlinks come last, and may be millions. */
        void describe(WarcMetadata metadata) throws IOException {
            if (pending == null) {
                return;
            }
            Visit visit = pending.visit();
            WebUrl seed = visit.url();
            HopPath hops = HopPath.EMPTY;
            Map<String, String> attributes = new HashMap<>();
            BufferedReader lines = new BufferedReader(new InputStreamReader(metadata.body().stream(), UTF_8), 512);
            for (String line = lines.readLine();
                    line != null && !line.startsWith("outlink:");
                    line = lines.readLine()) {
                String value = line.substring(line.indexOf(':') + 1).strip();
                if (line.startsWith("sourceTag:")) {
                    seed = WebUrl.tryParse(value).orElse(seed);
                } else if (line.startsWith("hopsFromSeed:")) {
                    hops = HopPath.parse(value);
                } else if (line.startsWith("seedAttribute:") && value.contains("=")) {
                    attributes.put(value.substring(0, value.indexOf('=')), value.substring(value.indexOf('=') + 1));
                }
            }
            Seed labelled = new Seed(seed, "", 0, false, "", Map.of(), attributes);
            visit.revise(new Candidate(visit.url(), Optional.empty(), hops, labelled, 0, Attributes.NONE));
        }

        boolean endAt(long offset) throws IOException {
            Stored whole = pending;
            pending = null;
            if (whole != null) {
                receiver.accept(whole);
            }
            return receiver.reached(offset);
        }

        @Override
        public void close() {
            if (pending != null) {
                pending.visit().close();
                pending = null;
            }
        }
    }

    /** Ends where the committed bytes do: what follows may be half a record. */
    private record Window(FileChannel file, long end) implements ReadableByteChannel {
        @Override
        public int read(ByteBuffer into) throws IOException {
            int room = (int) Math.min(into.remaining(), end - file.position());
            if (room <= 0) {
                return into.hasRemaining() ? -1 : 0;
            }
            int count = file.read(into.slice(into.position(), room));
            into.position(into.position() + Math.max(0, count));
            return count;
        }

        @Override
        public boolean isOpen() {
            return file.isOpen();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
