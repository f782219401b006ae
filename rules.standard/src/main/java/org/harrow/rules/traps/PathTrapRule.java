package org.harrow.rules.traps;

import java.util.List;
import java.util.Objects;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.url.WebUrl;
import org.jspecify.annotations.Nullable;

/** A rule that knows a trap from the path alone. */
abstract class PathTrapRule implements DecideRule {
    private final String description;
    private final Setting<Integer> limit;
    private volatile @Nullable TrapReports reports;

    PathTrapRule(String description, Setting<Integer> limit) {
        this.description = description;
        this.limit = limit;
    }

    abstract boolean exceeds(String path, int limit);

    @Override
    public List<Setting<?>> settings() {
        return List.of(limit, Trap.ALLOW);
    }

    @Override
    public void start(JobContext job) {
        reports = new TrapReports(job);
    }

    @Override
    public Decision decide(Visit visit) {
        return isTrapped(visit) ? Decision.REJECT : Decision.NONE;
    }

    @Override
    public String explain(Visit visit) {
        return isTrapped(visit) ? Trap.onHostOf(visit.url(), description).reason() + ", or raise " + limit.key() : "";
    }

    /** Only here is it certain that a link is cut: a later rule may overrule this one, and {@code why} merely asks. */
    @Override
    public int rejectionStatus(Visit visit) {
        if (!isOwnLink(visit)) {
            return Status.OUT_OF_SCOPE;
        }
        Objects.requireNonNull(reports).cut(Trap.onHostOf(visit.url(), description), visit.url(), 1);
        return Status.TRAP;
    }

    private boolean isTrapped(Visit visit) {
        WebUrl url = visit.url();
        return url.isHttp()
                && exceeds(url.path(), visit.settings().get(limit))
                && !Trap.isAllowed(url, visit.settings());
    }

    /** An odd link to another site is no trap that the crawl has run into. */
    private static boolean isOwnLink(Visit visit) {
        return visit.candidate()
                .via()
                .filter(via -> via.host().equals(visit.url().host()))
                .isPresent();
    }
}
