package org.harrow.rules.named;

import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;
import org.harrow.rules.Sites;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Rules on how a URI was found, and the two that match everything. */
public final class LineageRules {
    private LineageRules() {}

    /** Accepts everything. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "accept", automatic = false, bounded = true)
    public static final class Accept implements DecideRule {
        @Override
        public Decision decide(Visit visit) {
            return Decision.ACCEPT;
        }
    }

    /** Rejects everything. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "reject", automatic = false, bounded = true)
    public static final class Reject implements DecideRule {
        @Override
        public Decision decide(Visit visit) {
            return Decision.REJECT;
        }
    }

    /** Matches seeds and the targets of their redirects. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "seed-accept", automatic = false, bounded = true)
    public static final class IsSeed implements Condition {
        @Override
        public boolean matches(Visit visit) {
            return visit.candidate().isSeed() || visit.candidate().isSeedRedirect();
        }
    }

    /** Matches a URI that another led to. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "has-via", automatic = false, bounded = true)
    public static final class HasVia implements Condition {
        @Override
        public boolean matches(Visit visit) {
            return visit.candidate().via().isPresent();
        }
    }

    /** Matches a hop from one registered domain to another. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "hop-crosses-assignment-level-domain", automatic = false, bounded = true)
    public static final class CrossesDomain implements Condition {
        @Override
        public boolean matches(Visit visit) {
            return visit.candidate()
                    .via()
                    .filter(via -> !Sites.registeredDomain(via).equals(Sites.registeredDomain(visit.url())))
                    .isPresent();
        }
    }

    /** Matches what descends from one of the seeds. */
    @Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
    @Extension(name = "source-seed", automatic = false, bounded = true)
    public static final class SourceSeed extends AnyOf<String> {
        public SourceSeed() {
            super(
                    "source-seed",
                    "seeds",
                    SettingType.scalar(
                            "URL",
                            text -> WebUrl.parseTyped(text).withoutFragment().toString()),
                    "The URI must descend from one of these seeds.");
        }

        @Override
        boolean matches(Visit visit, String seed) {
            return visit.candidate().seed().url().toString().equals(seed);
        }
    }
}
