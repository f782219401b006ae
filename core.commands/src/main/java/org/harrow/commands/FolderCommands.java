package org.harrow.commands;

import static org.harrow.api.control.Usage.Kind.FLAG;
import static org.harrow.api.control.Usage.Kind.OPTION;
import static org.harrow.api.control.Usage.Kind.REQUIRED;
import static org.harrow.api.control.Usage.Kind.REST;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Profiles;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.url.WebUrl;

/** Lists, makes, copies and deletes jobs. */
record FolderCommands(Jobs jobs, Supplier<Optional<Profiles>> profiles) {
    List<Command> all() {
        return List.of(
                new Action(Usage.of("jobs", "List the container's jobs.").onWeb(Usage.Web.READS), this::list),
                new Action(
                        Usage.of("create", "Make a job in the jobs folder.")
                                .with(REQUIRED, "name", "The job's name, and its folder's.")
                                .with(REST, "url", "Seeds.")
                                .with(OPTION, "profile", "Start from these settings; 'profiles' lists them.")
                                .with(OPTION, "seeds", "A file of seeds. Repeatable.", Usage.Holds.LOCAL)
                                .with(OPTION, "set", "A setting, as KEY=VALUE. Repeatable.", Usage.Holds.ASSIGNMENTS)
                                .onWeb(Usage.Web.CHANGES),
                        this::create),
                new Action(
                        Usage.onJob("copy", "Copy a job's configuration to a new job beside it.")
                                .with(REQUIRED, "name", "The new job's name.")
                                .with(FLAG, "profile", "Make the copy a profile, which can be copied but not launched.")
                                .onWeb(Usage.Web.CHANGES),
                        FolderCommands::copy),
                new Action(
                        Usage.onJob("delete", "Delete the folder of a job that is not running.")
                                .with(
                                        FLAG,
                                        "force",
                                        "Also when it has been launched, with everything that it captured.")
                                .onWeb(Usage.Web.CHANGES),
                        FolderCommands::delete));
    }

    private Result list(Arguments arguments) {
        List<Job> all = new Reach(jobs, arguments).list();
        if (!all.isEmpty()) {
            return Result.of(Statuses.overview(all));
        }
        return Result.of(
                Statuses.overview(all),
                new Result.Message("There are no jobs in " + folder() + "; 'create NAME URL' makes one."));
    }

    private Result create(Arguments arguments) {
        String name = arguments.required("name");
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,99}")) {
            throw new RefusedException(
                    "a job's name has up to 100 letters, digits, dots, dashes and underscores, and no spaces"
                            + (name.contains("/") ? "; it comes before the seeds" : ""));
        }
        Path folder = folder().resolve(name);
        if (Files.exists(folder)) {
            throw new RefusedException(folder + " exists already");
        }
        Map<String, Object> values = new LinkedHashMap<>();
        arguments.optional("profile").map(this::profile).ifPresent(values::putAll);
        if (arguments.flag("url")) {
            values.put(
                    "seeds.urls",
                    arguments.all("url").stream()
                            .map(url -> WebUrl.parseTyped(url).href())
                            .toList());
        }
        if (arguments.flag("seeds")) {
            values.put(
                    "seeds.file",
                    arguments.all("seeds").stream()
                            .map(file -> arguments
                                    .workingDirectory()
                                    .resolve(file)
                                    .normalize()
                                    .toString())
                            .toList());
        }
        values.putAll(arguments.assignments("set"));
        jobs.create(folder, values);
        return Result.message("Created " + name + "; its configuration is " + folder.resolve("job.yaml") + ".");
    }

    private Map<String, Object> profile(String name) {
        return profiles.get()
                .orElseThrow(() -> new RefusedException("--profile needs the bundle container.profiles"))
                .values(name);
    }

    private static Result copy(Arguments arguments) {
        Job copy = arguments.job().copy(arguments.required("name"), arguments.flag("profile"));
        return Result.message("Copied " + arguments.job().name() + " to " + copy.directory() + ".");
    }

    private static Result delete(Arguments arguments) {
        Job job = arguments.job();
        JobStatus status = job.status();
        if (status.state().isAtRest() && status.launchCount() > 0 && !arguments.flag("force")) {
            throw new RefusedException(
                    job.name() + " has been launched, and its archive would be deleted with it; add --force");
        }
        if (status.state().isAtRest() && status.state() != JobState.UNBUILT) {
            job.teardown();
        }
        job.delete();
        return Result.message("Deleted " + job.directory() + ".");
    }

    private Path folder() {
        return jobs.directory()
                .orElseThrow(() -> new RefusedException(
                        "only 'harrow serve' has a jobs folder; start it, or name its folder with --jobs DIR"));
    }
}
