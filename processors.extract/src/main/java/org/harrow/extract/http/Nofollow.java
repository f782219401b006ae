package org.harrow.extract.http;

import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.RobotsPolicy;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.FileTypes;
import org.harrow.extract.RobotsDirectives;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Drops the links of a response that says nofollow, and keeps its embeds. Its stage lets it bind every extractor. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "nofollow", stage = Stage.REVIEW, required = true, bounded = true)
public final class Nofollow implements Processor {
    @Override
    public boolean handles(Visit visit) {
        return !visit.outlinks().isEmpty()
                && visit.settings().get(RobotsPolicy.SETTING) != RobotsPolicy.IGNORE
                && (saidInPage(visit) || saidInHeader(visit));
    }

    @Override
    public Verdict process(Visit visit) {
        String source = saidInPage(visit) ? "robots meta tag" : "X-Robots-Tag header";
        visit.annotate("nofollow");
        visit.dropLinks(
                Nofollow::leadsAway,
                Status.OUT_OF_SCOPE,
                "the linking page's " + source + " says nofollow; robots.policy: ignore follows such links");
        return Verdict.PROCEED;
    }

    private static boolean saidInPage(Visit visit) {
        return visit.notes().containsKey(RobotsDirectives.META_NOTE);
    }

    private static boolean saidInHeader(Visit visit) {
        for (Headers.Field field : visit.capture()
                .map(capture -> capture.headers())
                .orElse(Headers.NONE)
                .fields()) {
            if (field.name().equalsIgnoreCase("X-Robots-Tag") && RobotsDirectives.forbidFollowing(field.value())) {
                return true;
            }
        }
        return false;
    }

    private static boolean leadsAway(Outlink link) {
        return switch (link.hop()) {
            case LINK, SITEMAP, SUBMIT -> true;
            case GUESS -> !FileTypes.isEmbedded(link.url().path());
            case EMBED, REDIRECT, PREREQUISITE, IMPLIED -> false;
        };
    }
}
