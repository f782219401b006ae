package org.harrow.write.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.index.Manifest;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Sha256Stream;

/** Checks a launch's WARCs, and that its manifest, index and crawl.log agree with them. */
final class LaunchCheck {
    private static final int LOG_COLUMNS = 12;
    private static final Set<String> UNPAIRED_STATUSES = Set.of("", "1", "304");

    private final Findings findings;
    private final LaunchFolder launch;
    private final SoundWarcs sound;
    private final Map<String, String> manifest = new TreeMap<>();
    private boolean hasManifest;

    LaunchCheck(Findings findings, LaunchFolder launch, SoundWarcs sound) {
        this.sound = sound;
        this.findings = findings;
        this.launch = launch;
    }

    void run() throws IOException {
        for (Path open : launch.openWarcFiles()) {
            findings.fault(
                    open.toString(), "is unfinished: the crawl is running, or was killed and has not been continued");
        }
        boolean comparable = launch.openWarcFiles().isEmpty();
        hasManifest = comparable && findings.attempt(launch.manifest(), this::readManifest);
        try (IndexCheck index = new IndexCheck(findings);
                Pairing log = new Pairing(findings, "crawl.log")) {
            for (Path warc : launch.warcFiles()) {
                WarcCheck.Checked checked = checkWarc(warc, index, log);
                checkSum(warc, checked.sum());
                comparable &= checked.readable();
            }
            if (Files.exists(launch.index())) {
                checkSum(launch.index(), Sha256Stream.of(Files.newInputStream(launch.index())));
            }
            comparable &= checkOtherListedFiles();
            // Past a WARC that is lost or damaged, each later capture would only be reported as missing again.
            if (comparable
                    && findings.attempt(
                            launch.index(),
                            () -> index.read(
                                    Files.newInputStream(launch.index()),
                                    launch.index().toString()))) {
                index.compare();
            }
            if (comparable && findings.attempt(launch.crawlLog(), () -> readLog(log))) {
                log.compare();
            }
        }
    }

    private void readManifest() throws IOException {
        if (!Files.exists(launch.manifest())) {
            throw new NoSuchFileException(launch.manifest().toString());
        }
        manifest.putAll(Manifest.read(launch));
    }

    private WarcCheck.Checked checkWarc(Path warc, IndexCheck index, Pairing log) throws IOException {
        Findings own = new Findings();
        Pairing.Balance before = index.pairing().balance();
        WarcCheck.Checked checked = new WarcCheck(own, warc.toString(), stored -> {
                    String place = WarcCheck.place(warc.toString(), stored.offset());
                    RecordCheck.Summary capture = stored.capture();
                    index.stored(warc.getFileName().toString(), stored, place);
                    log.stored(describe(capture.url(), capture.status(), capture.digest()), place);
                })
                .run(Files.newInputStream(warc));
        findings.add(own);
        if (own.faults() == 0) {
            Pairing.Balance captures = index.pairing().balance().minus(before);
            sound.add(warc.getFileName().toString(), new SoundWarcs.Sound(checked.sum(), own, captures));
        }
        return checked;
    }

    /** Checks a file against the manifest, and strikes it off. */
    private void checkSum(Path file, Sha256Stream.Sum actual) {
        String stated = manifest.remove(Manifest.pathOf(launch, file));
        if (hasManifest && !actual.sha256().equals(stated)) {
            findings.fault(
                    file.toString(),
                    stated == null ? "is not in the manifest" : "has changed: its SHA-256 is not the manifest's");
        }
    }

    private boolean checkOtherListedFiles() {
        boolean present = true;
        for (String path : List.copyOf(manifest.keySet())) {
            Path file = launch.directory().resolve(path);
            present &= findings.attempt(file, () -> checkSum(file, Sha256Stream.of(Files.newInputStream(file))));
        }
        return present;
    }

    private void readLog(Pairing log) throws IOException {
        Lines.read(launch.crawlLog(), (line, number) -> {
            String place = launch.crawlLog() + ":" + number;
            String[] columns = columns(line);
            if (columns.length < LOG_COLUMNS) {
                findings.fault(place, "the line has " + columns.length + " of " + LOG_COLUMNS + " columns");
            } else if (Integer.parseInt(columns[1]) > 0 && !columns[11].contains("unwritten:")) {
                log.listed(describe(columns[3], columns[1], columns[9]), place);
            }
        });
    }

    /** The last takes the rest of the line. */
    private static String[] columns(String line) {
        List<String> columns = new ArrayList<>(LOG_COLUMNS);
        int start = 0;
        for (int end; columns.size() < LOG_COLUMNS - 1 && (end = line.indexOf(' ', start)) >= 0; start = end + 1) {
            if (end > start) {
                columns.add(line.substring(start, end));
            }
        }
        columns.add(line.substring(start));
        return columns.toArray(String[]::new);
    }

    /** A lookup's record has no status, and a 304's has neither status nor payload: those are paired by URL alone. */
    private static String describe(String url, String status, String digest) {
        return UNPAIRED_STATUSES.contains(status) ? url : url + " " + status + " " + digest;
    }
}
