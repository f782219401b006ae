package org.harrow.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;

/** Felix with the distribution's bundles. */
final class Container implements AutoCloseable {
    /** A plug-in that hangs while it stops must not keep the process alive. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

    private static final String SLF4J = "org.slf4j;org.slf4j.spi;org.slf4j.helpers;org.slf4j.event";

    private final Framework framework;

    private Container(Framework framework) {
        this.framework = framework;
    }

    static Container boot(Path cache, boolean debug) throws BundleException {
        Map<String, String> properties = new HashMap<>();
        properties.put(Constants.FRAMEWORK_STORAGE, cache.toString());
        // A replacement starts before the bundle that it replaces leaves, and may have the same version.
        properties.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
        // SLF4J 2 serves clients of 1.7 too. The JDK's own packages, sun.misc among them, are exported by default.
        properties.put(
                Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SLF4J + ";version=2.0.20," + SLF4J + ";version=1.7.36");
        properties.put("felix.cache.locking", "false");
        properties.put("felix.service.urlhandlers", "false");
        // Configurations may hold secrets, which must not reach the bundle cache.
        properties.put("felix.cm.pm", "memory");
        properties.put("felix.cm.loglevel", debug ? "2" : "0");
        properties.put("felix.log.level", debug ? "2" : "0");
        properties.put("ds.log.enabled", String.valueOf(debug));
        Framework framework = new Felix(properties);
        framework.start();
        return new Container(framework);
    }

    /** Starts every jar in the folder, in place. All must start: a crawl without one of its rules would be wider. */
    void startBundles(Path folder) throws IOException, BundleException {
        List<Bundle> bundles = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                bundles.add(context().installBundle("reference:" + jar.toUri()));
            }
        }
        for (Bundle bundle : bundles) {
            if (bundle.getHeaders("").get(Constants.FRAGMENT_HOST) == null) {
                bundle.start();
            }
        }
    }

    @SuppressWarnings("unchecked") // The service property vouches for the type argument.
    ToIntFunction<String[]> commandLine() throws BundleException {
        try {
            for (ServiceReference<?> reference :
                    context().getServiceReferences(ToIntFunction.class, "(harrow.main=true)")) {
                if (context().getService(reference) instanceof ToIntFunction<?> service) {
                    return (ToIntFunction<String[]>) service;
                }
            }
        } catch (InvalidSyntaxException e) {
            throw new AssertionError(e);
        }
        throw new BundleException("no bundle offers the command line; the installation is incomplete");
    }

    /** Completes when the framework has stopped, whoever stopped it. */
    CompletableFuture<Void> stopped() {
        return CompletableFuture.runAsync(
                () -> awaitStop(Duration.ZERO),
                Thread.ofPlatform().name("container").daemon()::start);
    }

    @Override
    public void close() throws BundleException {
        framework.stop();
        awaitStop(STOP_LIMIT);
    }

    private void awaitStop(Duration limit) {
        try {
            framework.waitForStop(limit.toMillis());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private BundleContext context() {
        return framework.getBundleContext();
    }
}
