package org.harrow.rules.traps;

import java.util.Objects;
import java.util.function.Predicate;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.jspecify.annotations.Nullable;

/** A processor that keeps some links of a page from being followed. The page itself is always captured. */
abstract class TrapProcessor implements Processor {
    private volatile @Nullable TrapReports reports;

    @Override
    public void start(JobContext job) {
        reports = new TrapReports(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.status() / 100 == 2 && !visit.outlinks().isEmpty() && Html.isHtml(visit);
    }

    void cut(Visit page, Trap trap, Predicate<Outlink> leadsOn) {
        int before = page.droppedLinks().size();
        page.dropLinks(
                link -> leadsOn.test(link) && !Trap.isAllowed(link.url(), page.settings()), Status.TRAP, trap.reason());
        int cuts = page.droppedLinks().size() - before;
        if (cuts > 0) {
            WebUrl example = page.droppedLinks().get(before).link().url();
            page.annotate("trapCuts:" + cuts);
            page.onDone(_ -> Objects.requireNonNull(reports).cut(trap, example, cuts));
        }
    }
}
