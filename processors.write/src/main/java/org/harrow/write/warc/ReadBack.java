package org.harrow.write.warc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.harrow.api.bulk.PayloadDigest;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.CommittedFile;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.index.LaunchFolder;

/**
 * Finds this launch's responses by URL while its WARCs are being written. The lookup table is made from the index's
 * journal when it is asked, so a crawl that never asks does not pay for it. Any thread may use it.
 */
final class ReadBack {
    /** No URL is spelt so. */
    private static final String POSITION = "position";

    /** Bounds the time of one lookup. What is further on is found by later ones. */
    private static final int MAX_CATCH_UP = 4 << 20;

    private final LaunchFolder launch;
    private final WarcFiles files;
    private final CommittedFile journal;
    private final Store places;
    private long position = -1;

    ReadBack(JobContext job, LaunchFolder launch, WarcFiles files, CommittedFile journal) {
        this.launch = launch;
        this.files = files;
        this.journal = journal;
        this.places = job.store("warc-places-1");
    }

    Optional<Capture> find(Visit visit) throws IOException {
        catchUp();
        Optional<byte[]> place = places.get(key(visit.url().toString()));
        if (place.isEmpty()) {
            return Optional.empty();
        }
        String[] parts = new String(place.get(), UTF_8).split(" ", 2);
        long offset = Long.parseLong(parts[0]);
        files.flush();
        try {
            return Optional.of(StoredCapture.read(launch.warc(parts[1] + ".open"), offset, visit));
        } catch (NoSuchFileException _) {
            // It has been sealed, and perhaps moved away since.
            Path sealed = launch.warc(parts[1]);
            return Files.exists(sealed) ? Optional.of(StoredCapture.read(sealed, offset, visit)) : Optional.empty();
        }
    }

    private synchronized void catchUp() throws IOException {
        if (position < 0) {
            position = places.get(POSITION)
                    .map(bytes -> Long.parseLong(new String(bytes, UTF_8)))
                    .orElse(0L);
        }
        long unread = journal.length() - position;
        if (unread <= 0) {
            return;
        }
        journal.flush();
        byte[] lines;
        try (InputStream in = new FileInputStream(launch.journal().toFile())) {
            in.skipNBytes(position);
            lines = in.readNBytes((int) Math.min(unread, MAX_CATCH_UP));
        }
        int start = 0;
        for (int end = 0; end < lines.length; end++) {
            if (lines[end] == '\n') {
                enter(IndexEntry.parse(new String(lines, start, end - start, UTF_8)));
                start = end + 1;
            }
        }
        position += start;
        places.put(POSITION, Long.toString(position).getBytes(UTF_8));
    }

    private void enter(IndexEntry entry) {
        if (entry.request().isGet()
                && !entry.isRevisit()
                && !entry.status().isEmpty()
                && entry.truncated().isEmpty()) {
            IndexEntry.Location location = entry.location();
            places.put(key(entry.url()), (location.offset() + " " + location.filename()).getBytes(UTF_8));
        }
    }

    /** The database keeps keys in memory, so they must be short. */
    private static String key(String url) {
        byte[] bytes = url.getBytes(UTF_8);
        PayloadDigest digest = new PayloadDigest();
        digest.update(bytes, 0, bytes.length);
        return digest.finish();
    }
}
