package org.harrow.heritrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.spi.JobFormat;
import org.harrow.api.spi.JobFormat.Translation;
import org.osgi.service.component.annotations.Component;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** {@code harrow import}. */
@Component
public final class ImportCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.of("import", "Write the job.yaml that is equivalent to a Heritrix job file.")
                .with(
                        Usage.Kind.OPTIONAL,
                        "job",
                        "The job's folder or its .cxml file; by default that of --out, or the working directory.",
                        Usage.Holds.LOCAL);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Path given = arguments
                .workingDirectory()
                .resolve(arguments
                        .optional("job")
                        .or(() -> arguments.target().map(job -> job.directory().toString()))
                        .orElse(""))
                .normalize();
        Path file = Files.isRegularFile(given)
                ? given
                : JobFormat.fileIn(given).orElseThrow(() -> new RefusedException("there is no .cxml file at " + given));
        String name = String.valueOf(file.getFileName());
        Path target = file.resolveSibling(name.startsWith("profile-") ? "profile-job.yaml" : "job.yaml");
        Translation translation = new CxmlFormat().translate(file);
        if (!translation.problems().isEmpty()) {
            throw new RefusedException(translation.problems());
        } else if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new RefusedException(target + " exists already; move it away first");
        }
        // It holds any passwords that the other file holds.
        Files.createFile(target, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(target, "# Imported from " + Printable.line(name) + ".\n" + yaml(translation.values()));
        List<Result.Part> lines = new ArrayList<>();
        translation.notes().forEach(note -> lines.add(new Result.Message(note)));
        lines.add(new Result.Message(
                "Wrote " + target + ". It takes effect once " + name + " is moved out of the folder."));
        return new Result(0, lines);
    }

    private static String yaml(Map<String, Object> values) {
        DumpSettings settings = DumpSettings.builder()
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .setDereferenceAliases(true)
                .build();
        return new Dump(settings).dumpToString(new TreeMap<>(values));
    }
}
