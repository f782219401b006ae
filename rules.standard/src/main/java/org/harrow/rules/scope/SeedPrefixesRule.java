package org.harrow.rules.scope;

import java.util.List;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedListener;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Accepts seeds, the targets of their redirects, and all that these and the {@code +} directives cover. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(
        name = "seed-prefixes",
        stage = Stage.ADMIT,
        after = {"embeds", "sitemaps", "linked-documents"},
        bounded = true)
public final class SeedPrefixesRule extends ScopeRule implements SeedListener {
    @Override
    public List<Setting<?>> settings() {
        return List.of(ScopeType.SETTING);
    }

    @Override
    public Decision decide(Visit visit) {
        Candidate candidate = visit.candidate();
        return candidate.isSeed() || candidate.isSeedRedirect() || scope().covers(candidate.url())
                ? Decision.ACCEPT
                : Decision.NONE;
    }

    @Override
    public void seedAdded(Seed seed, Settings settings) {
        scope().widen(ImpliedPrefixes.ofSeed(seed.url(), settings.get(ScopeType.SETTING)));
    }

    @Override
    public void seedRedirected(Seed seed, WebUrl target, Settings settings) {
        scope().widen(ImpliedPrefixes.ofRedirect(seed.url(), target, settings.get(ScopeType.SETTING)));
    }

    /** Tries every type, since the setting may have changed after the seed was added. */
    @Override
    public void seedWithdrawn(Seed seed, WebUrl url, Settings settings) {
        for (ScopeType type : ScopeType.values()) {
            scope().withdraw(
                            url.equals(seed.url())
                                    ? ImpliedPrefixes.ofSeed(url, type)
                                    : ImpliedPrefixes.ofRedirect(seed.url(), url, type));
        }
    }

    @Override
    public void scopeDirected(ScopeDirective directive) {
        scope().direct(directive);
    }
}
