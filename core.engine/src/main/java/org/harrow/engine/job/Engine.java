package org.harrow.engine.job;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.Jobs;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.engine.chain.ServiceRegistry;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The engine's entry into the container: offers {@link Jobs} over the services that it finds there. */
@Component(immediate = true)
public final class Engine {
    private final List<JobListener> listeners = new CopyOnWriteArrayList<>();
    private final ServiceRegistry registry;
    private final JobManager jobs;
    private final ServiceRegistration<Jobs> registration;
    private final ServiceRegistration<JobEditor> editor;
    private final ServiceRegistration<SettingsFormat> format;

    @Activate
    public Engine(BundleContext context) {
        registry = new ServiceRegistry(context);
        jobs = new JobManager(registry, () -> listeners);
        editor = context.registerService(JobEditor.class, new ConfigEditor(registry), null);
        format = context.registerService(SettingsFormat.class, new YamlSettings(registry), null);
        registration = context.registerService(Jobs.class, jobs, null);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addListener(JobListener listener) {
        listeners.add(listener);
    }

    void removeListener(JobListener listener) {
        listeners.remove(listener);
    }

    @Deactivate
    void deactivate() {
        jobs.close();
        registration.unregister();
        editor.unregister();
        format.unregister();
        registry.close();
    }
}
