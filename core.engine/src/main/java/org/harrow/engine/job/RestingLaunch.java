package org.harrow.engine.job;

import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.crawl.CrawlRun;
import org.harrow.engine.crawl.Inspection;
import org.harrow.engine.crawl.RunSetup;

/** The latest launch of a job that is not running. For engine threads, with the folder locked. */
record RestingLaunch(JobFolder folder, JobManager manager, JobNotices notices) {
    /** Opens it just for the question. */
    <T> T ask(Function<Inspection, T> question) throws IOException {
        JobConfig config =
                JobBuild.unchecked(folder, manager.offers(), Map.of()).continued();
        Launches.Opened opened = new Launches(folder, notices::fileSealed).resume();
        RunSetup setup = new RunSetup(
                folder, manager.offers(), config, RunSetup.Purpose.INSPECT, true, manager.isServing(), notices);
        try (CrawlRun run = CrawlRun.open(setup, opened.state(), opened.directory())) {
            return question.apply(run.inspection());
        } catch (IllegalArgumentException e) {
            throw new RefusedException(folder.configFile() + ": " + e.getMessage(), e);
        }
    }
}
