package org.harrow.engine.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.JobFormat.Translation;
import org.harrow.engine.chain.BuildCheck;
import org.harrow.engine.chain.ChainPlan;
import org.harrow.engine.chain.Offer;
import org.harrow.engine.chain.Offers;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.LaunchOverrides;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.crawl.CrawlSettings;
import org.harrow.engine.crawl.Ending;
import org.harrow.engine.seeds.ActionDirectory;

/**
 * A job's checked configuration, ready for a launch.
 *
 * @param config job.yaml with the overrides given at the build
 * @param translation of the file that the job has in place of a job.yaml
 */
record JobBuild(JobFolder folder, JobConfig config, BuildCheck check, Optional<Translation> translation) {
    /** Reads job.yaml, and refuses it with all its problems. */
    static JobBuild of(JobFolder folder, Offers offers, Map<String, Object> overrides) throws IOException {
        JobBuild build = unchecked(folder, offers, overrides);
        build.refuseProblems(build.config);
        return build;
    }

    static JobBuild unchecked(JobFolder folder, Offers offers, Map<String, Object> overrides) throws IOException {
        Path file = folder.configFile();
        if (folder.foreignFile().isEmpty()) {
            return new JobBuild(
                    folder, new JobConfig(YamlFile.read(file), overrides), check(folder, offers), Optional.empty());
        }
        Translation translation = offers.format()
                .orElseThrow(() -> new RefusedException(file + " cannot be read without the bundle compat.heritrix"))
                .translate(file);
        if (!translation.problems().isEmpty()) {
            throw new RefusedException(translation.problems());
        }
        YamlFile settings = new YamlFile(String.valueOf(file.getFileName()), translation.values(), translation.lines());
        return new JobBuild(
                folder, new JobConfig(settings, overrides), check(folder, offers), Optional.of(translation));
    }

    boolean startsPaused() {
        return translation.filter(Translation::startsPaused).isPresent();
    }

    static BuildCheck check(JobFolder folder, Offers offers) {
        List<Offer> offered = offers.discover();
        return new BuildCheck(offered, ChainPlan.catalog(CrawlSettings.ENGINE, offered), folder.path());
    }

    /** The configuration under which the latest launch goes on: with the changes that were made to it. */
    JobConfig continued() throws IOException {
        Optional<Path> launch = folder.latestLaunch();
        if (launch.isEmpty()) {
            return config;
        }
        return new JobConfig(config.file(), new LaunchOverrides(launch.get()).load(config, check.catalog()))
                .with(config.overrides());
    }

    JobConfig checkedContinued() throws IOException {
        JobConfig continued = continued();
        if (!continued.overrides().equals(config.overrides())) {
            refuseProblems(continued);
        }
        return continued;
    }

    /** Why the latest launch has nothing left to continue, if so. */
    Optional<String> nothingLeft(JobConfig continued) {
        Settings settings = Settings.of(continued.values(check.catalog()));
        return folder.ending()
                .filter(_ ->
                        ActionDirectory.waitingFiles(folder.path(), settings).isEmpty())
                .flatMap(
                        ending -> ending.nothingLeft(settings, Ending.asText(continued.maskedValues(check.catalog()))));
    }

    private void refuseProblems(JobConfig checked) {
        List<String> problems = check.problems(checked, folder.usedServices());
        if (!problems.isEmpty()) {
            throw new RefusedException(problems);
        }
    }
}
