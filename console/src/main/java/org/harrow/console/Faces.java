package org.harrow.console;

import jakarta.servlet.Servlet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.harrow.api.control.Command;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.JobListener;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.WebAccess;
import org.harrow.console.access.SignIn;
import org.harrow.console.api.Api;
import org.harrow.console.data.Container;
import org.harrow.console.data.Rates;
import org.harrow.console.data.WebCommands;
import org.harrow.console.http.FaceServlet;
import org.harrow.console.pages.Pages;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Puts the pages and the API on the whiteboard, once the port is open and guarded. */
@Component(
        immediate = true,
        service = {})
public final class Faces {
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("console-rates").daemon().factory());
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    volatile List<Command> commands = List.of();

    @Activate
    public Faces(
            BundleContext context, @Reference WebAccess access, @Reference Jobs jobs, @Reference JobEditor editor) {
        Rates rates = new Rates();
        registrations.add(context.registerService(JobListener.class, rates, null));
        var _ = sampler.scheduleWithFixedDelay(rates::sample, 1, 1, TimeUnit.SECONDS);
        Container container = new Container(jobs, editor, access, new WebCommands(() -> commands, jobs, editor), rates);
        SignIn signIn = new SignIn(access);
        register(context, new Api(container, signIn), "/api/*", "/metrics", "/health");
        register(context, new Pages(container, signIn), "/");
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
        sampler.shutdown();
    }

    private void register(BundleContext context, FaceServlet.Face face, String... patterns) {
        Map<String, Object> properties = Map.of(
                "osgi.http.whiteboard.servlet.name",
                face.getClass().getName(),
                "osgi.http.whiteboard.servlet.pattern",
                patterns);
        registrations.add(
                context.registerService(Servlet.class, new FaceServlet(face), FrameworkUtil.asDictionary(properties)));
    }
}
