package org.harrow.write.dedup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.write.index.Original;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Marks a capture whose payload an earlier crawl holds, so that the writer stores a revisit record. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "dedup", stage = Stage.REVIEW, required = true, bounded = true)
public final class Deduplicator implements Processor {
    static final Setting<Boolean> ENABLED = Setting.of(
            "dedup.enabled",
            SettingType.BOOLEAN,
            "false",
            "Write a revisit record in place of a payload that the job's earlier launches or dedup.indexes hold already.");

    static final Setting<List<Path>> INDEXES = Setting.of(
                    "dedup.indexes",
                    SettingType.PATH.list(),
                    "",
                    "CDX or CDXJ files of other crawls, plain or .gz, whose payloads need not be stored again.")
            .privileged();

    private static final Pattern SIZE = Pattern.compile("\\d{1,15}");

    private @Nullable JobContext job;
    private @Nullable History history;

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED, INDEXES);
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return settings.get(INDEXES).stream()
                .map(jobDirectory::resolve)
                .filter(file -> !Files.isRegularFile(file) || !Files.isReadable(file))
                .map(file -> INDEXES + ": " + file + " is not a file that can be read")
                .toList();
    }

    @Override
    public void start(JobContext job) throws IOException {
        this.job = job;
        history = History.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.status() == 200 ? visit.settings().get(ENABLED) : visit.status() == 304;
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        History known = Objects.requireNonNull(history);
        Capture capture = visit.capture().orElseThrow();
        if (capture.status() == 304) {
            if (visit.notes().containsKey(Notes.IF_NONE_MATCH) || visit.notes().containsKey(Notes.IF_MODIFIED_SINCE)) {
                known.lastVersion(visit.url()).ifPresent(version -> markNotModified(visit, version));
            }
        } else if (capture.payload().size() > 0 && capture.truncation().isEmpty()) {
            known.withPayload(capture.payloadDigest())
                    .ifPresent(original -> mark(visit, Original.SAME_DIGEST, original));
        }
        return Verdict.PROCEED;
    }

    private void markNotModified(Visit visit, History.Version version) {
        mark(visit, Original.NOT_MODIFIED, version.original());
        String size = version.validators().payloadSize();
        // Another crawl's index may hold anything.
        if (SIZE.matcher(size).matches()) {
            visit.note(Original.SIZE, size);
            visit.onDone(_ -> Objects.requireNonNull(job).count("bytes not downloaded", Long.parseLong(size)));
        }
    }

    private static void mark(Visit visit, String kind, Original original) {
        visit.annotate("duplicate:" + kind);
        visit.note(Notes.DUPLICATE, kind);
        original.notes().forEach(visit::note);
    }
}
