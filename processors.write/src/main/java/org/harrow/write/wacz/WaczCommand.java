package org.harrow.write.wacz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.plugin.Identity;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.io.Json;
import org.osgi.service.component.annotations.Component;

/** {@code wacz}: packs a launch that has ended. */
@Component
public final class WaczCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.onJob("wacz", "Pack a finished launch as one WACZ file, for replay.")
                .with(Usage.Kind.OPTION, "launch", "The launch's folder name; by default the latest.")
                .onWeb(Usage.Web.CHANGES);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Job job = arguments.job();
        LaunchFolder launch = choose(LaunchFolder.ofJob(job.directory()), arguments.optional("launch"));
        JobStatus status = job.status();
        boolean crawling = !status.state().isAtRest()
                && status.launchDirectory()
                        .filter(current -> current.endsWith(launch.name()))
                        .isPresent();
        if (crawling || !launch.openWarcFiles().isEmpty() || !Files.exists(launch.index())) {
            throw new RefusedException(
                    "launch " + launch.name() + " has not ended; let it finish, or continue it with harrow crawl");
        }
        Wacz wacz = new Wacz(launch, job.name());
        Path file = wacz.defaultFile();
        Wacz.Packed packed = wacz.pack(
                file,
                job.settings().getOrDefault(Identity.DESCRIPTION.key(), "").toString());
        List<Result.Part> parts = new ArrayList<>();
        parts.add(new Result.Fields(Json.object(
                "file",
                file.toString(),
                "bytes",
                Files.size(file),
                "pages",
                packed.pages(),
                "originals",
                packed.originals())));
        packed.warning().map(Result.Message::new).ifPresent(parts::add);
        return new Result(0, parts);
    }

    private static LaunchFolder choose(List<LaunchFolder> launches, Optional<String> name) {
        if (launches.isEmpty()) {
            throw new RefusedException("the job has not been launched");
        }
        String wanted = name.filter(given -> !given.equals("latest"))
                .orElse(launches.getLast().name());
        return launches.stream()
                .filter(launch -> launch.name().equals(wanted))
                .findFirst()
                .orElseThrow(() -> new RefusedException("there is no launch " + wanted + "; the job has "
                        + launches.stream().map(LaunchFolder::name).collect(Collectors.joining(", "))));
    }
}
