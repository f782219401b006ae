package org.harrow.write.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.harrow.write.io.Json;
import org.harrow.write.io.Lines;
import org.harrow.write.io.Sha256Stream;
import org.harrow.write.wacz.Wacz;

/** Checks a WACZ: its files against its data package, its WARCs, and that its index agrees with them. */
final class WaczCheck {
    private static final int MAX_JSON_BYTES = 64 << 20;
    private static final Pattern INDEX_NAME = Pattern.compile(Wacz.INDEXES + ".*\\.cdxj?(\\.gz)?");

    private final Findings findings;
    private final ZipFile zip;
    private final SoundWarcs sound;
    private final Map<String, Sha256Stream.Sum> unlisted = new TreeMap<>();
    private boolean comparable = true;

    /** Passes over the records of WARCs that are known to be sound, unless there is a fault to be named. */
    static void check(Findings findings, ZipFile zip, SoundWarcs sound) throws IOException {
        if (!sound.isEmpty()) {
            Findings quick = new Findings();
            new WaczCheck(quick, zip, sound).run();
            if (quick.faults() == 0) {
                findings.add(quick);
                return;
            }
        }
        new WaczCheck(findings, zip, new SoundWarcs()).run();
    }

    private WaczCheck(Findings findings, ZipFile zip, SoundWarcs sound) {
        this.sound = sound;
        this.findings = findings;
        this.zip = zip;
    }

    private void run() throws IOException {
        List<String> names = zip.stream()
                .filter(entry -> !entry.isDirectory())
                .map(ZipEntry::getName)
                .toList();
        try (IndexCheck index = new IndexCheck(findings)) {
            for (String name : names) {
                boolean read = findings.attempt(place(name), () -> unlisted.put(name, read(name, index)));
                comparable &= read;
            }
            if (names.stream().noneMatch(INDEX_NAME.asMatchPredicate())) {
                findings.fault(place(Wacz.INDEXES), "holds no index");
            } else if (comparable) {
                index.compare();
            }
        }
        findings.attempt(place(Wacz.PAGES), this::checkPages);
        if (unlisted.remove(Wacz.DATA_PACKAGE_DIGEST) != null) {
            findings.attempt(
                    place(Wacz.DATA_PACKAGE_DIGEST),
                    () -> checkHash(Wacz.DATA_PACKAGE, json(Wacz.DATA_PACKAGE_DIGEST)));
        }
        unlisted.remove(Wacz.DATA_PACKAGE);
        findings.attempt(place(Wacz.DATA_PACKAGE), this::checkDataPackage);
    }

    private Sha256Stream.Sum read(String name, IndexCheck index) throws IOException {
        if (!name.startsWith(Wacz.ARCHIVE)) {
            if (INDEX_NAME.matcher(name).matches()) {
                index.read(open(name), place(name));
            }
            return Sha256Stream.of(open(name));
        }
        if (name.endsWith(".gz") && zip.getEntry(name).getMethod() != ZipEntry.STORED) {
            findings.fault(place(name), "is compressed again in the ZIP file, so replay tools cannot seek in it");
        }
        String filename = name.substring(Wacz.ARCHIVE.length());
        SoundWarcs.Sound original = sound.named(filename).orElse(null);
        if (original != null && original.sum().equals(Sha256Stream.of(open(name)))) {
            findings.add(original.counts());
            index.pairing().credit(original.captures());
            return original.sum();
        }
        WarcCheck.Checked checked = new WarcCheck(
                        findings,
                        place(name),
                        stored -> index.stored(filename, stored, WarcCheck.place(place(name), stored.offset())))
                .run(open(name));
        comparable &= checked.readable();
        return checked.sum();
    }

    private void checkPages() throws IOException {
        Lines.read(open(Wacz.PAGES), place(Wacz.PAGES), (line, number) -> {
            Json.Fields page = Json.read(line);
            boolean header = number == 1 && !page.text("format").isEmpty();
            if (!header && (page.text("url").isEmpty() || page.text("ts").isEmpty())) {
                findings.fault(place(Wacz.PAGES) + ":" + number, "a page needs a url and a ts");
            }
        });
    }

    private void checkDataPackage() throws IOException {
        Json.Fields dataPackage = json(Wacz.DATA_PACKAGE);
        if (!dataPackage.text("profile").equals("data-package")
                || dataPackage.text("wacz_version").isEmpty()) {
            findings.fault(place(Wacz.DATA_PACKAGE), "lacks the profile data-package or a wacz_version");
        }
        for (Json.Fields resource : dataPackage.objects("resources")) {
            checkHash(resource.text("path"), resource);
        }
        unlisted.keySet().forEach(name -> findings.fault(place(name), "is not in " + Wacz.DATA_PACKAGE));
    }

    /** Checks an entry against what is stated of it, and strikes it off. */
    private void checkHash(String name, Json.Fields stated) {
        Sha256Stream.Sum actual = unlisted.remove(name);
        if (actual == null) {
            findings.fault(place(name), "is listed, but is missing or unreadable");
        } else if (!stated.text("hash").equalsIgnoreCase("sha256:" + actual.sha256())
                || (!stated.text("bytes").isEmpty() && stated.number("bytes") != actual.size())) {
            findings.fault(place(name), "has changed: its SHA-256 or its size is not the one listed");
        }
    }

    private Json.Fields json(String name) throws IOException {
        try (InputStream in = open(name)) {
            return Json.read(new String(in.readNBytes(MAX_JSON_BYTES), UTF_8));
        }
    }

    private InputStream open(String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new NoSuchFileException(name);
        }
        return zip.getInputStream(entry);
    }

    private String place(String name) {
        return zip.getName() + "!" + name;
    }
}
