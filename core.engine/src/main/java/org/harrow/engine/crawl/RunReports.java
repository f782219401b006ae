package org.harrow.engine.crawl;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Crawl;
import org.harrow.api.control.EndReason;
import org.harrow.engine.chain.ChainHost;
import org.harrow.engine.chain.ChainKeeper;
import org.harrow.engine.job.JobFolder;
import org.harrow.engine.report.QualityReview;
import org.harrow.engine.report.Reports;

/** What a run says about itself: the files in reports/, and how it ended. Any engine thread may call it. */
final class RunReports {
    private final CrawlParts parts;
    private final ChainKeeper keeper;
    private final ChainHost host;
    private final JobFolder folder;
    private final Reports reports;

    RunReports(CrawlParts parts, ChainKeeper keeper, ChainHost host, JobFolder folder) {
        this.parts = parts;
        this.keeper = keeper;
        this.host = host;
        this.folder = folder;
        this.reports = new Reports(
                host.launchDirectory().resolve("reports"),
                parts.tally(),
                parts.counters(),
                parts.seeds(),
                parts.queues());
    }

    List<Crawl.Step> steps() {
        return keeper.current().services().stream()
                .map(service -> service.statistics().describe(service.offer()))
                .distinct()
                .toList();
    }

    /** Returns the folder of the reports. A crawl that goes on has no reason. */
    synchronized Path write(Optional<EndReason> reason) throws IOException {
        Path launch = host.launchDirectory();
        reports.write(host.jobName(), reason, parts.progress(), steps());
        new QualityReview(parts.state(), parts.seeds(), launch).write(reason, folder.launchBefore(launch));
        return reports.directory();
    }

    /** Writes the last reports, and sums the run up. */
    Ending conclude(EndReason reason, boolean patch) throws IOException {
        write(Optional.of(reason));
        Map<String, String> configuration =
                Ending.asText(keeper.config().maskedValues(keeper.current().catalog()));
        return Ending.of(reason, parts, reports, keeper.settings(), configuration, patch);
    }
}
