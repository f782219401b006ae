package org.harrow.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.RefusedException;
import org.harrow.engine.chain.BuildCheck;
import org.harrow.engine.chain.ChainPlan;
import org.harrow.engine.chain.Failures;
import org.harrow.engine.chain.Offer;
import org.harrow.engine.chain.Offers;
import org.harrow.engine.chain.Privileges;
import org.harrow.engine.config.Catalog;
import org.harrow.engine.config.ConfigCheck;
import org.harrow.engine.config.GeneratedJobFile;
import org.harrow.engine.config.JobConfig;
import org.harrow.engine.config.MaskedText;
import org.harrow.engine.config.YamlFile;
import org.harrow.engine.crawl.CrawlSettings;
import org.harrow.engine.state.DurableFiles;
import org.harrow.engine.state.EngineThreads;

/** Shows, checks and saves a job.yaml for a web user. */
final class ConfigEditor implements JobEditor {
    private static final Pattern PLACED =
            Pattern.compile(Pattern.quote(JobFolder.CONFIG) + ":(\\d+): (.*)", Pattern.DOTALL);

    /** The text to store, with its secrets, if there are no problems. */
    private record Review(String text, List<String> problems) {
        List<Problem> placed() {
            return problems.stream()
                    .distinct()
                    .map(ConfigEditor::place)
                    .sorted(Comparator.comparingInt(Problem::line))
                    .toList();
        }
    }

    private final Offers offers;

    ConfigEditor(Offers offers) {
        this.offers = offers;
    }

    @Override
    public String text(Job job) {
        return new MaskedComments(masked(job, privileges().catalog()).text()).text();
    }

    @Override
    public List<Problem> check(Job job, String text) {
        return review(job, text).placed();
    }

    @Override
    public synchronized List<Problem> save(Job job, String text) {
        Review review = review(job, text);
        if (review.problems.isEmpty()) {
            Path file = file(job);
            try {
                DurableFiles.replaceKeepingPermissions(file, review.text.getBytes(UTF_8));
            } catch (IOException e) {
                throw new RefusedException(file + " cannot be written: " + Failures.describe(e), e);
            }
            new JobLog(new JobFolder(job.directory())).info(file.getFileName() + " was edited over the web");
        }
        return review.placed();
    }

    @Override
    public synchronized List<Problem> set(Job job, Map<String, ?> values) {
        Catalog catalog = privileges().catalog();
        JobConfig changed = new JobConfig(masked(job, catalog).file(), new LinkedHashMap<>(values));
        return save(job, YamlFile.dump(GeneratedJobFile.nested(changed.values(catalog))));
    }

    @Override
    public List<String> privilegedChanges(Map<String, ?> before, Map<String, ?> after) {
        Privileges privileges = privileges();
        YamlFile none = YamlFile.parse(JobFolder.CONFIG, "");
        return privileges.changes(
                new JobConfig(none, new LinkedHashMap<>(before)).values(privileges.catalog()),
                new JobConfig(none, new LinkedHashMap<>(after)).values(privileges.catalog()),
                none);
    }

    /**
     * Privileges are compared while the secrets are masked, so that a guess at one learns nothing; and before any service
     * is asked, since a service may open the files that a setting names.
     */
    private Review review(Job job, String text) {
        JobFolder folder = new JobFolder(job.directory());
        BuildCheck check = JobBuild.check(folder, offers);
        MaskedText before = masked(job, check.catalog());
        try {
            YamlFile edited = YamlFile.parse(JobFolder.CONFIG, text);
            List<String> problems = new ArrayList<>(new Privileges(check.offers(), check.catalog())
                    .changes(before.file().map(), edited.map(), edited));
            if (!problems.isEmpty()) {
                for (Catalog.Entry entry : check.catalog().flatten(edited.map())) {
                    check.catalog()
                            .find(entry.key())
                            .flatMap(setting -> ConfigCheck.problem(setting, entry.value()))
                            .ifPresent(problem -> problems.add(edited.place(entry.written()) + problem));
                }
                return new Review("", problems);
            }
            String restored = new MaskedComments(before.text()).restore(before.restore(edited, text));
            JobConfig config = new JobConfig(YamlFile.parse(JobFolder.CONFIG, restored), Map.of());
            return new Review(restored, EngineThreads.call(() -> check.problems(config, folder.usedServices())));
        } catch (RefusedException e) {
            return new Review("", List.of(String.valueOf(e.getMessage())));
        }
    }

    private Privileges privileges() {
        List<Offer> offered = offers.discover();
        return new Privileges(offered, ChainPlan.catalog(CrawlSettings.ENGINE, offered));
    }

    private static MaskedText masked(Job job, Catalog catalog) {
        Path file = file(job);
        try {
            return new MaskedText(JobFolder.CONFIG, YamlFile.text(file), catalog);
        } catch (IOException e) {
            throw new RefusedException(file + " cannot be read: " + Failures.describe(e), e);
        } catch (RefusedException e) {
            throw new RefusedException(
                    e.getMessage() + "\nMend that on the machine itself: until then, its secrets cannot be masked.", e);
        }
    }

    private static Path file(Job job) {
        Path file = new JobFolder(job.directory()).configFile();
        if (!file.toString().endsWith(JobFolder.CONFIG)) {
            throw new RefusedException(job.name() + " is configured by " + file.getFileName()
                    + ", which cannot be edited here; 'harrow import' turns it into a job.yaml");
        }
        return file;
    }

    private static Problem place(String problem) {
        Matcher placed = PLACED.matcher(problem);
        return placed.matches()
                ? new Problem(Integer.parseInt(placed.group(1)), placed.group(2))
                : new Problem(0, problem);
    }
}
