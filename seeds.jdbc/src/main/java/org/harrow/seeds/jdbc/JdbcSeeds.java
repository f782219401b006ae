package org.harrow.seeds.jdbc;

import static org.harrow.seeds.jdbc.JdbcSettings.URL;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Announces the rows of a SQL query as seeds, and polls for more. Does nothing in a job that names no database. */
@Component(service = SeedModule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "jdbc-seeds", bounded = true)
public final class JdbcSeeds implements SeedModule {
    /** A poll that hangs in the driver is left behind; it ends at its next row or at its time-out. */
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(2);

    private record Running(SeedFeed feed, Thread poller) {}

    private final Drivers drivers;
    private volatile @Nullable Running running;

    @Activate
    public JdbcSeeds(BundleContext context) {
        this(new InstalledDrivers(context));
    }

    JdbcSeeds(Drivers drivers) {
        this.drivers = drivers;
    }

    @Override
    public List<Setting<?>> settings() {
        return JdbcSettings.ALL;
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        return new DatabaseCheck(drivers, settings, jobDirectory)
                .problem().stream().toList();
    }

    @Override
    public void start(JobContext job) {
        if (!job.settings().get(URL).isEmpty()) {
            SeedFeed feed = new SeedFeed(drivers, job);
            running = new Running(
                    feed,
                    Thread.ofPlatform()
                            .daemon()
                            .name("jdbc-seeds " + job.jobName())
                            .start(feed::poll));
        }
    }

    @Override
    public void announce(SeedSink sink) throws IOException {
        Running now = running;
        if (now != null) {
            now.feed().load(sink);
        }
    }

    @Override
    public void stop() {
        Running now = running;
        running = null;
        if (now != null) {
            now.feed().close();
            try {
                now.poller().join(STOP_PATIENCE);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
