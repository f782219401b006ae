package org.harrow.write.wacz;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Identity;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.spi.LaunchFinisher;
import org.harrow.write.index.LaunchFolder;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Packs the launch when its crawl ends. It is a processor only to follow the writer, and handles no URI. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "wacz", stage = Stage.FINISH, bounded = true)
public final class WaczPacker implements Processor, LaunchFinisher {
    static final Setting<Boolean> ENABLED = Setting.of(
            "wacz.enabled",
            SettingType.BOOLEAN,
            "false",
            "When the crawl ends, pack the launch as one WACZ file that ReplayWeb.page opens. It takes as much disk"
                    + " space again as the WARCs.");

    private @Nullable JobContext job;

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED);
    }

    @Override
    public void start(JobContext context) {
        job = context;
    }

    @Override
    public boolean handles(Visit visit) {
        return false;
    }

    @Override
    public Verdict process(Visit visit) {
        return Verdict.PROCEED;
    }

    @Override
    public void finishLaunch(boolean complete) throws IOException {
        JobContext context = Objects.requireNonNull(job);
        Wacz wacz = new Wacz(new LaunchFolder(context.launchDirectory()), context.jobName());
        // A WACZ that was packed by hand is kept up to date too: it would silently lack a patch.
        if (complete && (context.settings().get(ENABLED) || Files.exists(wacz.defaultFile()))) {
            wacz.pack(wacz.defaultFile(), context.settings().get(Identity.DESCRIPTION))
                    .warning()
                    .ifPresent(context::alert);
        }
    }
}
