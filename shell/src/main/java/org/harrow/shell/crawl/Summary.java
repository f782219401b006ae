package org.harrow.shell.crawl;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.control.EndReason;
import org.harrow.api.control.JobStatus;
import org.harrow.api.control.Progress;
import org.harrow.api.settings.Quantities;
import org.harrow.shell.command.Caller;
import org.harrow.shell.command.Words;

/** What is said when a crawl has ended: why, the counts, the troubles, where the archive is, and how to go on. */
record Summary(Path folder, JobStatus status) {
    List<String> lines() {
        Progress progress = status.progress();
        EndReason reason = status.endReason().orElse(EndReason.ERROR);
        List<String> lines = new ArrayList<>();
        lines.add("Ended after " + Quantities.formatDuration(progress.elapsed()) + ": " + why(reason));
        lines.add("  Captured  " + count(progress.pages(), "page") + "; " + count(progress.fetched(), "URL")
                + " fetched in all, "
                + Quantities.formatSize(progress.bytes())
                + (progress.duplicateBytes() > 0
                        ? ", of which revisit records saved " + Quantities.formatSize(progress.duplicateBytes())
                        : ""));
        lines.add(String.format(
                Locale.ROOT, "  Seeds     %,d of %,d captured", progress.seedsCaptured(), progress.seeds()));
        lines.add(String.format(
                Locale.ROOT,
                "  Others    %s, %,d failed, %,d skipped, %,d still queued",
                count(progress.httpErrors(), "HTTP error"),
                progress.failed(),
                progress.disregarded(),
                progress.queued()));
        status.troubles().forEach(trouble -> lines.add("  Trouble   " + trouble));
        if (progress.alerts() > 0) {
            lines.add("  Alerts    " + progress.alerts() + ", in " + shown(folder.resolve("job.log")));
        }
        status.launchDirectory().ifPresent(launch -> {
            lines.add("  Archive   " + shown(launch.resolve("warcs")));
            lines.add("  Reports   " + shown(launch.resolve("reports")));
        });
        howToGoOn(reason).ifPresent(lines::add);
        return lines;
    }

    private String why(EndReason reason) {
        return switch (reason) {
            case EXHAUSTED ->
                "exhausted, nothing is left to fetch"
                        + (status.progress().parkedHosts() > 0
                                ? " but " + count(status.progress().parkedHosts(), "parked host") + "."
                                : ".");
            case PAGE_LIMIT, BYTE_LIMIT, TIME_LIMIT -> reason.words() + " reached.";
            case STOPPED -> "stopped.";
            case ERROR -> "error: " + status.detail();
        };
    }

    private Optional<String> howToGoOn(EndReason reason) {
        String again = "harrow crawl --out " + typed(folder);
        return switch (reason) {
            case STOPPED -> Optional.of("To continue: " + again);
            case ERROR -> Optional.of("To continue once that is mended: " + again);
            case PAGE_LIMIT -> Optional.of("To continue, raise the limit: " + again + " --max-pages N");
            case BYTE_LIMIT -> Optional.of("To continue, raise the limit: " + again + " --max-bytes SIZE");
            case TIME_LIMIT -> Optional.of("To continue, raise the limit: " + again + " --max-time TIME");
            case EXHAUSTED -> {
                if (status.progress().parkedHosts() > 0) {
                    yield Optional.of("To try the parked hosts again: " + again);
                }
                if (status.incomplete() && status.progress().queued() > 0) {
                    yield Optional.of("To try the queued URLs again: " + again);
                }
                yield status.incomplete()
                        ? Optional.of(
                                "Too many seeds were missed. To see why for one: harrow why URL --out " + typed(folder))
                        : Optional.empty();
            }
        };
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Relative, if it is below the working directory. */
    static String shown(Path path) {
        Path here = Caller.here();
        return (path.startsWith(here) && !path.equals(here) ? here.relativize(path) : path).toString();
    }

    static String typed(Path path) {
        return Words.quote(shown(path));
    }
}
