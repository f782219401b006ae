package org.harrow.fetch.robots;

import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Answers;
import org.harrow.fetch.Redirects;

/**
 * The robots.txt files that a job has asked for, by URL. Each step of a redirect has an entry of its own, so origins
 * that redirect to one file share its fetch. Any thread may use it.
 */
final class RobotsBook {
    static final String PATH = "/robots.txt";

    /** Marks a prerequisite as robots.txt or the target of its redirect. */
    static final Attribute<Boolean> ROBOTS = Attribute.flag("robots", Attribute.Inheritance.NONE);

    static final Setting<Duration> MAX_AGE = Setting.of(
            "robots.max-age",
            SettingType.DURATION,
            "24h",
            "How long a robots.txt is used before it is fetched again. Less than 15m counts as 15m.");

    static final Setting<Duration> MAX_CRAWL_DELAY = Setting.of(
            "robots.max-crawl-delay", SettingType.DURATION, "300s", "A longer Crawl-delay counts as this long.");

    private static final long CACHE_BYTES = 16 << 20;

    private final Answers<RobotsAnswer> answers;

    private RobotsBook(JobContext job) {
        answers = new Answers<>(job.store("robots.v1"), new RobotsAnswer.Codec(), CACHE_BYTES, InstantSource.system());
    }

    static RobotsBook of(JobContext job) {
        return job.shared(RobotsBook.class, () -> new RobotsBook(job));
    }

    static void keepCrawlDelay(Visit visit, RobotsAnswer.Rules rules) {
        Duration longest = visit.settings().get(MAX_CRAWL_DELAY);
        visit.delayHost(rules.crawlDelay().compareTo(longest) < 0 ? rules.crawlDelay() : longest);
    }

    /** What holds for the URL's origin. {@link RobotsAnswer.Moved} names the file that must be fetched to know. */
    RobotsAnswer answerFor(WebUrl url) {
        String file = url.origin() + PATH;
        for (int redirects = 0; redirects <= Redirects.LIMIT; redirects++) {
            Optional<RobotsAnswer> known = answers.current(file);
            if (known.isEmpty()) {
                return new RobotsAnswer.Moved(WebUrl.parse(file));
            }
            if (!(known.get() instanceof RobotsAnswer.Moved moved)) {
                return known.get();
            }
            file = moved.target().toString();
        }
        return RobotsAnswer.NO_RULES;
    }

    /** Unless the file was reached, it is soon asked for again, also where an old copy stands in for it. */
    void keep(Visit done, RobotsAnswer answer, boolean reached) throws IOException {
        String file = done.url().toString();
        if (reached) {
            answers.keep(file, answer, done.settings().get(MAX_AGE));
        } else {
            answers.keepFailure(file, answer);
        }
    }

    /** The rules that the file gave when it could last be reached. */
    Optional<RobotsAnswer> earlierRules(WebUrl file) {
        return answers.latest(file.toString()).filter(RobotsAnswer.Rules.class::isInstance);
    }
}
