package org.harrow.write.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.write.index.LaunchFolder;
import org.osgi.service.component.annotations.Component;

/** {@code verify PATH}: checks an archive, and changes nothing. */
@Component
public final class VerifyCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.of("verify", "Check an archive's records and digests, and that its log, index and WARCs agree.")
                .with(
                        Usage.Kind.REQUIRED,
                        "path",
                        "A job's folder, a launch's folder, a folder of WARCs, a WARC or a WACZ.");
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Path path = arguments.path("path").normalize();
        Findings findings = new Findings();
        if (Files.isDirectory(path)) {
            checkFolder(path, findings);
        } else if (Files.exists(path)) {
            checkFile(path, findings, new SoundWarcs());
        } else {
            throw new RefusedException(path + " does not exist");
        }
        return findings.result();
    }

    private static void checkFolder(Path folder, Findings findings) throws IOException {
        LaunchFolder itself = new LaunchFolder(folder);
        List<LaunchFolder> launches = itself.exists() ? List.of(itself) : LaunchFolder.ofJob(folder);
        List<Path> files = new ArrayList<>(itself.exists() ? List.of() : archivesIn(folder));
        if (launches.isEmpty() && files.isEmpty()) {
            throw new RefusedException(folder + " holds no launch, WARC or WACZ");
        }
        SoundWarcs sound = new SoundWarcs();
        for (LaunchFolder launch : launches) {
            findings.attempt(launch.directory(), new LaunchCheck(findings, launch, sound)::run);
            files.addAll(archivesIn(launch.directory()));
        }
        files.forEach(file -> checkFile(file, findings, sound));
    }

    private static void checkFile(Path file, Findings findings, SoundWarcs sound) {
        findings.attempt(file, () -> {
            if (lowerCaseName(file).endsWith(".wacz")) {
                try (ZipFile zip = new ZipFile(file.toFile())) {
                    WaczCheck.check(findings, zip, sound);
                }
            } else {
                new WarcCheck(findings, file.toString(), _ -> {}).run(Files.newInputStream(file));
            }
        });
    }

    private static List<Path> archivesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(
                            file -> Stream.of(".wacz", ".warc", ".warc.gz").anyMatch(lowerCaseName(file)::endsWith))
                    .sorted()
                    .toList();
        }
    }

    private static String lowerCaseName(Path file) {
        return file.toString().toLowerCase(Locale.ROOT);
    }
}
