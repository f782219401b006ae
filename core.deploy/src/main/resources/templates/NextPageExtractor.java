package org.example.plugin;

import java.io.IOException;
import java.util.List;
import org.harrow.api.html.Html;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Follows links that a page keeps in an attribute for its scripts. Many threads call it at once. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "{{name}}", stage = Stage.EXTRACT)
public class NextPageExtractor implements Processor {
    static final Setting<String> ATTRIBUTE =
            Setting.of("{{name}}.attribute", SettingType.TEXT, "data-next-page", "The attribute that holds a link.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(ATTRIBUTE);
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        String attribute = visit.settings().get(ATTRIBUTE);
        Html.document(visit).ifPresent(page -> page.getElementsByAttribute(attribute)
                .forEach(element -> visit.addLink(element.absUrl(attribute), Hop.LINK, "@" + attribute)));
        return Verdict.PROCEED;
    }
}
