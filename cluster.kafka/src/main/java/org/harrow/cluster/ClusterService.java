package org.harrow.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.harrow.cluster.worker.Worker;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Makes a job one worker of a cluster, if it names brokers. As a seed module it is in no chain, and it touches no class
 * of Kafka's until then, so other jobs pay nothing for it.
 */
@Component(service = SeedModule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "cluster", bounded = true)
public final class ClusterService implements SeedModule {
    private @Nullable Worker worker;

    @Override
    public List<Setting<?>> settings() {
        return ClusterSettings.ALL;
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return isWanted(settings) ? ClusterSettings.problems(settings, jobDirectory) : List.of();
    }

    @Override
    public void start(JobContext job) throws IOException {
        if (isWanted(job.settings())) {
            worker = Worker.join(job);
        }
    }

    @Override
    public void announce(SeedSink sink) {
        // The other workers' seeds come as news, for as long as the crawl runs.
    }

    @Override
    public void stop() {
        if (worker != null) {
            worker.close();
        }
    }

    private static boolean isWanted(Settings settings) {
        return !settings.get(ClusterSettings.BROKERS).isEmpty();
    }
}
