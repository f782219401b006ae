package org.harrow.console.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.control.WebAccess;
import org.harrow.console.http.HttpProblem;

/** What a web user may download: job.log and the launches. The job's other files may hold secrets. */
public record JobFiles(Job job, WebAccess access) {
    private static final Pattern LAUNCH = Pattern.compile("\\d{14}");

    /** The files of one launch; "" is the latest. */
    public Map<String, Object> list(String wanted) throws IOException {
        List<String> launches;
        try (Stream<Path> entries = Files.list(job.directory())) {
            launches = entries.map(entry -> String.valueOf(entry.getFileName()))
                    .filter(LAUNCH.asMatchPredicate())
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
        String launch = wanted.isEmpty() ? launches.stream().findFirst().orElse("") : wanted;
        List<Map<String, Object>> files = new ArrayList<>();
        if (launches.contains(launch)) {
            Path folder = access.resolve(job, launch);
            try (Stream<Path> tree = Files.find(folder, 2, (_, attributes) -> attributes.isRegularFile())) {
                tree.sorted()
                        .filter(file -> !("/" + folder.relativize(file)).contains("/."))
                        .forEach(file -> files.add(Data.of(
                                "path",
                                launch + "/" + folder.relativize(file),
                                "bytes",
                                file.toFile().length())));
            }
        } else if (!wanted.isEmpty()) {
            throw new HttpProblem(404, job.name() + " has no launch " + wanted);
        }
        return Data.of("launches", launches, "launch", launch, "files", files);
    }

    public Path find(String path) {
        Path file = access.resolve(job, path);
        String first = job.directory().relativize(file).getName(0).toString();
        if (!(first.equals("job.log") || LAUNCH.matcher(first).matches()) || !Files.isRegularFile(file)) {
            throw new HttpProblem(404, "neither job.log nor a file of a launch: " + path);
        }
        return file;
    }
}
