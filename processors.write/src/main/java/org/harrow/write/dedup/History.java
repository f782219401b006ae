package org.harrow.write.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.IndexEntry;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.Original;
import org.harrow.write.io.Json;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.WarcDigest;

/**
 * What earlier crawls captured, copied from their indexes into this launch's state: an original for each payload, and
 * the validators of each URL that has some. Any thread may use it.
 */
final class History {
    private static final Pattern SHA1 = Pattern.compile("(?i)(?:sha-?1:)?([A-Z2-7]{32}|[0-9a-f]{40})");
    private static final String PAYLOAD = "p ";
    private static final String URL = "u ";
    private static final String LOADED = "l ";

    private final JobContext job;
    private final Store store;
    private volatile @Nullable List<Path> loaded;

    /** A URL's last known state. */
    record Version(IndexEntry.Validators validators, Original original) {}

    private History(JobContext job) {
        this.job = job;
        store = job.store("dedup-1");
    }

    /** The job's history. It is loaded now if the job deduplicates, and else when a sheet or a live change first asks. */
    static History of(JobContext job) throws IOException {
        History history = job.shared(History.class, () -> new History(job));
        if (job.settings().get(Deduplicator.ENABLED)) {
            history.load();
        }
        return history;
    }

    Optional<Original> withPayload(String digest) throws IOException {
        load();
        return read(PAYLOAD + digest).map(fields -> Original.of(fields::text));
    }

    Optional<Version> lastVersion(WebUrl url) throws IOException {
        load();
        return read(URL + url).map(fields -> new Version(IndexEntry.Validators.of(fields), Original.of(fields::text)));
    }

    private void load() throws IOException {
        List<Path> indexes = job.settings().get(Deduplicator.INDEXES);
        if (indexes.equals(loaded)) {
            return;
        }
        synchronized (this) {
            // The job's own launches come first: their originals can be packed into a WACZ.
            Files.createDirectories(job.launchDirectory());
            for (LaunchFolder earlier : new LaunchFolder(job.launchDirectory()).siblings()) {
                if (earlier.captureList().isPresent()) {
                    loadOnce("launch " + earlier.name(), earlier.captureList().get());
                }
            }
            for (Path index : indexes) {
                Path file = job.jobDirectory().resolve(index);
                loadOnce("file " + index + " " + file.toFile().length(), file);
            }
            loaded = indexes;
        }
    }

    /** The mark is written last, so a load that a crash cut short is repeated. */
    private void loadOnce(String source, Path file) {
        if (store.get(LOADED + source).isPresent()) {
            return;
        }
        AtomicLong unusable = new AtomicLong();
        try {
            CdxFile.read(file, entry -> {
                if (entry.status().equals("200") && entry.truncated().isEmpty() && !add(entry)) {
                    unusable.incrementAndGet();
                }
            });
            store.put(LOADED + source, new byte[] {1});
        } catch (IOException e) {
            job.alert("deduplication cannot use all of " + file + ", so more is stored in full: " + e.getMessage());
        }
        if (unusable.get() > 0) {
            job.alert(
                    file + ": " + unusable + " captures have no SHA-1 digest or no URL, and cannot serve as originals");
        }
    }

    private boolean add(IndexEntry entry) {
        Matcher sha1 = SHA1.matcher(entry.digest());
        if (!sha1.matches() || entry.url().isEmpty()) {
            return false;
        }
        String digest = new WarcDigest("sha1", sha1.group(1).toUpperCase(Locale.ROOT)).prefixedBase32();
        Optional<Original> original = read(PAYLOAD + digest).map(fields -> Original.of(fields::text));
        if (!entry.isRevisit()) {
            Original own = new Original(entry.url(), entry.date(), digest, entry.recordId());
            if (original.isEmpty()) {
                write(PAYLOAD + digest, own.notes());
            }
            original = Optional.of(own);
        }
        if (original.isPresent() && !entry.validators().equals(IndexEntry.Validators.NONE)) {
            Map<String, String> version = new HashMap<>(original.get().notes());
            entry.validators().addTo(version);
            write(URL + entry.url(), version);
        }
        return true;
    }

    private Optional<Json.Fields> read(String key) {
        return store.get(key).map(bytes -> Json.read(new String(bytes, UTF_8)));
    }

    private void write(String key, Map<String, String> fields) {
        store.put(key, Json.write(fields).getBytes(UTF_8));
    }
}
