package org.harrow.fetch.robots;

import java.io.IOException;
import java.util.List;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.Redirects;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Keeps what a robots.txt said, or why it said nothing, and passes on its sitemaps. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "robots-review", stage = Stage.REVIEW, required = true, bounded = true)
public final class RobotsReview implements Processor {
    private static final int TOO_MANY_REQUESTS = 429;

    private RobotsBook book;

    @Override
    public List<Setting<?>> settings() {
        return List.of(RobotsBook.MAX_AGE, RobotsFile.MAX_KIB, RobotsFile.NAMES);
    }

    @Override
    @Initializer
    public void start(JobContext job) {
        book = RobotsBook.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.candidate().attributes().isSet(RobotsBook.ROBOTS);
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        boolean reached = isReached(visit);
        // RFC 9309 lets a crawler go on with its copy while the file is unreachable.
        RobotsAnswer answer = reached
                ? answerIn(visit, visit.capture().orElseThrow())
                : book.earlierRules(visit.url())
                        .orElseGet(() -> new RobotsAnswer.Unreachable(FetchFault.causeOf(visit)));
        if (answer instanceof RobotsAnswer.Rules rules) {
            RobotsBook.keepCrawlDelay(visit, rules);
        }
        visit.onDone(done -> book.keep(done, answer, reached));
        return Verdict.PROCEED;
    }

    /** The rules that did not arrive could forbid anything. Only a size limit may cut them short. */
    private static boolean isReached(Visit visit) {
        return visit.capture()
                .filter(capture -> capture.status() < 500 && capture.status() != TOO_MANY_REQUESTS)
                .filter(capture -> !capture.isSuccess()
                        || capture.truncation().stream().allMatch(cut -> cut == Capture.Truncation.LENGTH))
                .isPresent();
    }

    private static RobotsAnswer answerIn(Visit visit, Capture capture) throws IOException {
        if (!capture.isSuccess()) {
            return Redirects.target(visit)
                    .<RobotsAnswer>map(RobotsAnswer.Moved::new)
                    .orElse(RobotsAnswer.NO_RULES);
        }
        RobotsFile file = RobotsFile.read(visit, capture);
        for (String sitemap : file.sitemaps()) {
            WebUrl.tryParse(sitemap)
                    .map(url -> new Outlink(url, Hop.SITEMAP, "robots/sitemap").with(Attribute.SITEMAP, true))
                    .ifPresent(visit.outlinks()::add);
        }
        return file.rules();
    }
}
