package org.harrow.rules.traps;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Cuts endless calendars and series, growing queries and paths that nest. The form of a page's links only raises a
 * {@link Suspicion}; links are cut when page after page of that form has brought nothing new.
 *
 * <p>What it knows is in bounded caches. Losing some of it, to eviction or a restart, only makes a cut come later.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "endless-links", stage = Stage.REVIEW, after = "repeated-pages", required = true, bounded = true)
public final class EndlessLinks extends TrapProcessor {
    private static final int MAX_HOSTS = 2000;
    private static final int MAX_SERIES = 10_000;

    private record Series(Trap trap, String name) {}

    private final Cache<String, HostMemory> hosts =
            Caffeine.newBuilder().maximumSize(MAX_HOSTS).executor(Runnable::run).build();
    private final Cache<Series, Patience> series = Caffeine.newBuilder()
            .maximumSize(MAX_SERIES)
            .executor(Runnable::run)
            .build();

    @Override
    public List<Setting<?>> settings() {
        return List.of(Trap.ALLOW, Patience.LOOPING, Patience.EMPTY, Patience.NUMBERS_ONLY);
    }

    @Override
    public Verdict process(Visit page) {
        NestingPaths.suspect(page)
                .or(() -> GrowingQueries.suspect(page))
                .or(() -> Calendars.suspect(page))
                .or(() -> NumberedSeries.suspect(page))
                .filter(suspicion -> isConfirmed(suspicion, page))
                .ifPresent(suspicion -> cut(page, suspicion.trap(), suspicion::cuts));
        return Verdict.PROCEED;
    }

    private boolean isConfirmed(Suspicion suspicion, Visit page) {
        if (suspicion.evidence() == Suspicion.Evidence.NONE) {
            return true;
        }
        long limit = page.settings().get(suspicion.limit());
        long numbersOnlyLimit = page.settings().get(Patience.NUMBERS_ONLY);
        Patience patience = series.get(new Series(suspicion.trap(), suspicion.series()), _ -> new Patience());
        return patience.countPage(limit, numbersOnlyLimit)
                && patience.isExhaustedBy(novelty(suspicion, page), limit, numbersOnlyLimit);
    }

    /** A page that is too large to read gets the benefit of the doubt. */
    private Novelty novelty(Suspicion suspicion, Visit page) {
        HostMemory memory = hosts.get(page.url().authority(), _ -> new HostMemory());
        return Html.document(page)
                .map(document -> memory.read(page, document, suspicion))
                .orElse(Novelty.NUMBERS);
    }
}
