package org.example.plugin;

import java.util.List;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Notes a header of each response in the last column of crawl.log. Many threads call it at once. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "{{name}}", stage = Stage.REVIEW)
public class HeaderRecorder implements Processor {
    static final Setting<String> HEADER =
            Setting.of("{{name}}.header", SettingType.TEXT, "Server", "The response header to note.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(HEADER);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.url().isHttp() && visit.capture().isPresent();
    }

    @Override
    public Verdict process(Visit visit) {
        String header = visit.settings().get(HEADER);
        String value = visit.capture().orElseThrow().headers().first(header).orElse("none");
        visit.annotate("{{name}}:" + value);
        return Verdict.PROCEED;
    }
}
