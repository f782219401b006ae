package org.harrow.write.patch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Launch;
import org.harrow.api.control.Progress;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;
import org.harrow.write.index.LaunchFolder;
import org.harrow.write.io.Json;
import org.harrow.write.io.Lines;
import org.osgi.service.component.annotations.Component;

/** {@code patch}: reopens the latest launch to fetch what it lacks, into WARCs that are labelled as a patch. */
@Component
public final class PatchCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.onJob("patch", "Add captures to the latest launch, in WARCs labelled as a patch.")
                .with(Usage.Kind.REST, "url", "URLs to fetch, with the embeds that the launch lacks.")
                .with(Usage.Kind.OPTION, "list", "A file of such URLs, one to a line.", Usage.Holds.LOCAL)
                .with(
                        Usage.Kind.FLAG,
                        "failed",
                        "Fetch again what failed: network faults, and HTTP errors other than 404 and 410.")
                .with(Usage.Kind.OPTION, "seed", "Fetch again this seed and everything that was reached from it.")
                .with(
                        Usage.Kind.FLAG,
                        "reextract",
                        "Run today's extractors over the stored captures, and fetch what they newly find.")
                .onWeb(Usage.Web.CHANGES);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        Job job = arguments.job();
        LaunchFolder launch = new LaunchFolder(job.status()
                .launchDirectory()
                .orElseThrow(
                        () -> new RefusedException("the job has not been launched, so there is nothing to patch")));
        Set<String> seeds = arguments.all("seed").stream()
                .map(seed -> parse("--seed", seed).withoutFragment().toString())
                .collect(Collectors.toSet());
        try (Selection selection =
                new Selection(Path.of(System.getProperty("java.io.tmpdir")), arguments.flag("failed"), seeds)) {
            nameUrls(arguments, selection);
            if (selection.isEmpty() && !arguments.flag("reextract")) {
                throw new RefusedException("say what to patch: URLs, --list FILE, --failed, --seed URL or --reextract");
            }
            job.launch(Launch.of(Launch.Mode.PATCH));
            try {
                return patch(job, launch, seeds, selection, arguments.flag("reextract"));
            } finally {
                job.teardown();
            }
        }
    }

    private static Result patch(Job job, LaunchFolder launch, Set<String> seeds, Selection selection, boolean reextract)
            throws IOException {
        Crawl crawl = job.crawl();
        for (String seed : seeds) {
            if (crawl.seed(WebUrl.parse(seed)).isEmpty()) {
                throw new RefusedException(seed + " is not a seed of this launch; reports/seeds-report.txt lists them");
            }
        }
        Progress before = job.status().progress();
        Set<Path> earlierWarcs = Set.copyOf(launch.warcFiles());
        AtomicLong asked = new AtomicLong();
        try (Reextraction reextraction = new Reextraction(launch)) {
            selection.read(launch);
            if (reextract) {
                reextraction.readLog();
            }
            selection.forEach(target -> {
                Candidate candidate = new Candidates(crawl).of(target.url(), target.logged());
                crawl.seeds().schedule(candidate.with(Attribute.FORCE_FETCH, true), false);
                asked.incrementAndGet();
            });
            reextraction.run(crawl);
            crawl.commit();
            JobStatus end = job.ended().join();

            Progress after = end.progress();
            long failed = after.failed() - before.failed();
            long errors = after.httpErrors() - before.httpErrors();
            List<Result.Part> parts = new ArrayList<>();
            parts.add(new Result.Fields(Json.object(
                    "selected",
                    asked.get(),
                    "re-extracted",
                    reextraction.count(),
                    "fetched",
                    after.fetched() - before.fetched(),
                    "http errors",
                    errors,
                    "failed",
                    failed,
                    "skipped",
                    after.disregarded() - before.disregarded(),
                    "bytes",
                    after.bytes() - before.bytes())));
            List<List<Object>> added = launch.warcFiles().stream()
                    .filter(warc -> !earlierWarcs.contains(warc))
                    .map(warc -> List.<Object>of(warc.toString()))
                    .toList();
            parts.add(
                    added.isEmpty()
                            ? new Result.Message("Nothing was added.")
                            : new Result.Table("warcs", List.of("new WARC"), added));
            reextraction.warning().map(Result.Message::new).ifPresent(parts::add);
            if (!end.detail().isEmpty()) {
                parts.add(new Result.Message(end.detail()));
            }
            return new Result(exitCode(end, failed > 0 || reextraction.warning().isPresent()), parts);
        }
    }

    /** The launch as a whole may stay incomplete; what counts here is this patch. */
    private static int exitCode(JobStatus end, boolean incomplete) {
        boolean ranToItsEnd = end.endReason().equals(Optional.of(EndReason.EXHAUSTED));
        return !ranToItsEnd ? end.exitCode() : incomplete || end.progress().parkedHosts() > 0 ? 3 : 0;
    }

    private static void nameUrls(Arguments arguments, Selection selection) throws IOException {
        for (String url : arguments.all("url")) {
            selection.name(parse("url", url));
        }
        for (String name : arguments.all("list")) {
            Path list = arguments.workingDirectory().resolve(name);
            if (!Files.isReadable(list) || Files.isDirectory(list)) {
                throw new RefusedException("--list: " + list + " is not a file that can be read");
            }
            Lines.read(list, (line, number) -> {
                if (!line.strip().startsWith("#")) {
                    selection.name(parse(name + ":" + number, line));
                }
            });
        }
    }

    private static WebUrl parse(String place, String typed) {
        try {
            return WebUrl.parseTyped(typed);
        } catch (InvalidUrlException e) {
            throw new RefusedException(place + ": " + e.getMessage(), e);
        }
    }
}
