package org.harrow.fetch.robots;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.RobotsPolicy;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.net.Tls;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Holds a URI back until its origin's robots.txt is known, and then applies it as the policy says. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "robots-precondition", stage = Stage.PRECONDITION, required = true, bounded = true)
public final class RobotsPrecondition implements Processor {
    private RobotsBook book;

    @Override
    public List<Setting<?>> settings() {
        return List.of(RobotsBook.MAX_CRAWL_DELAY);
    }

    @Override
    @Initializer
    public void start(JobContext job) {
        book = RobotsBook.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.url().isHttp();
    }

    @Override
    public Verdict process(Visit visit) {
        RobotsPolicy policy = visit.settings().get(RobotsPolicy.SETTING);
        Role role = visit.candidate().role();
        boolean bound = role != Role.PREREQUISITE
                && policy != RobotsPolicy.IGNORE
                && (policy == RobotsPolicy.OBEY || role != Role.EMBED);
        visit.note(Notes.ROBOTS_POLICY, policy.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        return switch (book.answerFor(visit.url())) {
            case RobotsAnswer.Moved(WebUrl file) ->
                role == Role.PREREQUISITE ? Verdict.PROCEED : require(visit, file, bound);
            case RobotsAnswer.Unreachable(String reason) ->
                bound
                        ? visit.miss(Status.ROBOTS_PREREQUISITE_FAILED, "robots.txt could not be fetched: " + reason)
                        : Verdict.PROCEED;
            case RobotsAnswer.Rules rules -> apply(rules, visit, bound);
        };
    }

    private static Verdict require(Visit visit, WebUrl file, boolean bound) {
        Outlink prerequisite = Tls.asLenientAs(visit, new Outlink(file, Hop.PREREQUISITE, "robots"))
                .with(RobotsBook.ROBOTS, true);
        return visit.require(bound ? prerequisite : prerequisite.with(Attribute.DISPENSABLE, true));
    }

    private static Verdict apply(RobotsAnswer.Rules rules, Visit visit, boolean bound) {
        Optional<RobotsRule> forbidding = rules.forbidding(visit.url());
        if (forbidding.isPresent()) {
            if (bound) {
                return visit.miss(
                        Status.ROBOTS_EXCLUDED,
                        visit.url().origin() + RobotsBook.PATH + " says \"" + forbidding.get() + "\"");
            }
            visit.annotate("robotExcluded");
        }
        RobotsBook.keepCrawlDelay(visit, rules);
        return Verdict.PROCEED;
    }
}
