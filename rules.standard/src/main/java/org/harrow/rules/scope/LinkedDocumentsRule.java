package org.harrow.rules.scope;

import java.util.List;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.rules.FileKind;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Accepts, if asked to, the documents that pages in scope link to. */
@Component(service = DecideRule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "linked-documents", stage = Stage.ADMIT, bounded = true)
public final class LinkedDocumentsRule extends ScopeRule {
    private static final Setting<Boolean> WANTED = Setting.of(
            "scope.linked-documents",
            SettingType.BOOLEAN,
            "false",
            "Whether to take PDF, EPUB and office files that a page in scope links to, wherever they are. They are known"
                    + " by their file extension.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(WANTED);
    }

    @Override
    public Decision decide(Visit visit) {
        return visit.settings().get(WANTED)
                        && visit.candidate().hops().endsWith(Hop.LINK)
                        && FileKind.of(visit.url()) == FileKind.DOCUMENT
                        && isViaInScope(visit)
                ? Decision.ACCEPT
                : Decision.NONE;
    }
}
