package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.api.spi.CommittedFile;
import org.harrow.write.io.Scratch;
import org.harrow.write.io.Sha256Stream;
import org.harrow.write.io.Sink;
import org.jspecify.annotations.Nullable;

/**
 * A launch's WARCs: the one being filled, and the checksums of those written. Any thread may call it; the lock is held
 * only to append bytes that are ready.
 */
final class WarcFiles {
    private final JobContext job;
    private final Path directory;
    private final WarcNames names;
    private final Store sums;
    private @Nullable OpenFile current;

    /** Where a visit's first record starts. */
    record Place(String filename, long offset) {}

    /** A WARC with one visit's records that is whole, but not yet part of the archive. */
    record OwnFile(Scratch scratch, Place place, Sha256Stream.Sum sum) implements Closeable {
        @Override
        public void close() throws IOException {
            scratch.close();
        }
    }

    private record OpenFile(String name, CommittedFile file, Sha256Stream hashed) {
        long append(Body bytes) throws IOException {
            long offset = file.append(bytes);
            bytes.writeTo(hashed);
            return offset;
        }
    }

    WarcFiles(JobContext job, Path directory) {
        this.job = job;
        this.directory = directory;
        names = new WarcNames(job, directory);
        sums = job.store("warc-sums-1");
    }

    /** In an effect: adds one visit's gzip members. */
    synchronized Place append(Body members) throws IOException {
        if (current == null) {
            String name = names.next();
            current = new OpenFile(name, job.archive().create(directory.resolve(name)), new Sha256Stream());
            current.append(Body.of(ByteBuffer.wrap(WarcinfoRecord.of(name, job))));
        }
        OpenFile open = current;
        Place place = new Place(open.name(), open.append(members));
        if (open.hashed().size() >= job.settings().get(WarcSettings.MAX_SIZE)) {
            remember(open.name(), open.hashed().finish());
            flush();
            seal();
        }
        return place;
    }

    /** Outside any effect: writes a WARC of the members that {@code records} writes. */
    OwnFile writeOwnFile(Sink<Sha256Stream> records) throws IOException {
        String name = names.next();
        byte[] warcinfo = WarcinfoRecord.of(name, job);
        Scratch scratch = Scratch.in(directory);
        List<Sha256Stream.Sum> sum = new ArrayList<>(1);
        try {
            scratch.write(out -> {
                Sha256Stream hashed = new Sha256Stream(out);
                hashed.write(warcinfo);
                records.accept(hashed);
                sum.add(hashed.finish());
            });
        } catch (IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
        return new OwnFile(scratch, new Place(name, warcinfo.length), sum.getFirst());
    }

    /** In an effect: makes the file part of the archive. */
    Place adopt(OwnFile own) throws IOException {
        job.archive().adopt(own.scratch().file(), directory.resolve(own.place().filename()));
        remember(own.place().filename(), own.sum());
        return own.place();
    }

    /** Lets readers see all records.  */
    synchronized void flush() throws IOException {
        if (current != null) {
            current.file().flush();
        }
    }

    synchronized void seal() {
        if (current != null) {
            current.file().seal();
            current = null;
        }
    }

    /** Once the crawl's end has sealed every file: what was written to each, as far as that is known. */
    synchronized Function<String, Optional<Sha256Stream.Sum>> finish() {
        Map<String, Sha256Stream.Sum> last = current == null
                ? Map.of()
                : Map.of(current.name(), current.hashed().finish());
        current = null;
        return name -> Optional.ofNullable(last.get(name)).or(() -> recall(name));
    }

    private void remember(String name, Sha256Stream.Sum sum) {
        sums.put(name, (sum.size() + " " + sum.sha256()).getBytes(UTF_8));
    }

    private Optional<Sha256Stream.Sum> recall(String name) {
        return sums.get(name)
                .map(bytes -> new String(bytes, UTF_8).split(" ", 2))
                .map(parts -> new Sha256Stream.Sum(Long.parseLong(parts[0]), parts[1]));
    }
}
