package org.harrow.write.dedup;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Asks only for a newer version of what an earlier launch captured. The index holds validators only for types without
 * links, so a changed page behind an unchanged one is still found.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "conditional", stage = Stage.PRECONDITION, bounded = true)
public final class ConditionalRequests implements Processor {
    static final Setting<Boolean> ENABLED = Setting.of(
            "dedup.conditional",
            SettingType.BOOLEAN,
            "false",
            "With dedup.enabled, request images, media, fonts and archives only if they have changed since an earlier"
                    + " launch. This saves the download, and trusts the server's word.");

    private @Nullable History history;

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED);
    }

    @Override
    public void start(JobContext job) throws IOException {
        history = History.of(job);
        if (job.settings().get(ENABLED) && !job.settings().get(Deduplicator.ENABLED)) {
            job.alert(ENABLED + " has no effect without " + Deduplicator.ENABLED);
        }
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.settings().get(ENABLED)
                && visit.settings().get(Deduplicator.ENABLED)
                && visit.candidate().role() != Role.PREREQUISITE
                && visit.candidate().role() != Role.SITEMAP;
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        Objects.requireNonNull(history).lastVersion(visit.url()).ifPresent(version -> {
            send(visit, Notes.IF_NONE_MATCH, version.validators().etag());
            send(visit, Notes.IF_MODIFIED_SINCE, version.validators().lastModified());
        });
        return Verdict.PROCEED;
    }

    private static void send(Visit visit, String note, String validator) {
        if (!validator.isEmpty() && validator.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            visit.note(note, validator);
        }
    }
}
