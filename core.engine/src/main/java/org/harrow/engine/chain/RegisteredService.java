package org.harrow.engine.chain;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobService;
import org.harrow.api.plugin.Stage;
import org.harrow.engine.config.RuleEntry;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;

/** Turns an OSGi service into an {@link Offer}. */
record RegisteredService(
        ServiceReference<?> reference, @Nullable ServiceObjects<Object> objects) implements Offer.Source {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]*");

    @SuppressWarnings("unchecked") // Instances are cast when they are obtained.
    static Offer describe(BundleContext context, ServiceReference<?> reference, Bundle bundle) {
        RegisteredService service =
                new RegisteredService(reference, context.getServiceObjects((ServiceReference<Object>) reference));
        List<String> types = List.of((String[]) reference.getProperty(Constants.OBJECTCLASS));
        Offer.Kind kind = Arrays.stream(Offer.Kind.values())
                .filter(candidate -> types.contains(candidate.type.getName()))
                .findFirst()
                .orElseThrow();
        Offer.Origin origin = new Offer.Origin(
                bundle.getSymbolicName(),
                bundle.getVersion(),
                bundle.getLocation().startsWith("plugin:"));
        long serial = (Long) reference.getProperty(Constants.SERVICE_ID);
        Offer offer = new Offer(kind, service.placement(), origin, serial, List.of(), "", service);
        String problem = service.problem(offer);
        if (!problem.isEmpty()) {
            return offer.withProblem(problem);
        }
        try {
            JobService probe = service.obtain();
            try {
                return new Offer(kind, offer.placement(), origin, serial, List.copyOf(probe.settings()), "", service);
            } finally {
                service.release(probe);
            }
        } catch (RuntimeException | LinkageError e) {
            return offer.withProblem(Failures.describe(e));
        }
    }

    @Override
    public JobService obtain() {
        if (objects == null || !(objects.getService() instanceof JobService instance)) {
            throw new IllegalStateException(
                    "its constructor, static initializer or activate method failed; check the defaults of its settings too");
        }
        return instance;
    }

    @Override
    public void release(JobService instance) {
        try {
            requireNonNull(objects).ungetService(instance);
        } catch (IllegalStateException | IllegalArgumentException _) {
            // The service has gone, and the framework has released its instances.
        }
    }

    private String problem(Offer offer) {
        if (reference.getProperty(Extension.PREFIX_ + "name") == null) {
            return "its class needs an @Extension annotation with a name";
        } else if (!NAME.matcher(offer.name()).matches() || offer.name().equals(RuleEntry.DEFAULT)) {
            return "a service's name is lowercase words and dashes, and not 'default'";
        } else if (!Constants.SCOPE_PROTOTYPE.equals(reference.getProperty(Constants.SERVICE_SCOPE))) {
            return "each job needs its own instance: add scope = ServiceScope.PROTOTYPE to @Component";
        }
        Stage.Chain chain = offer.stage().chain();
        boolean fits = switch (offer.kind()) {
            case PROCESSOR -> chain != Stage.Chain.NONE && chain != Stage.Chain.RULES;
            case RULE -> chain == Stage.Chain.RULES;
            case CANONICALIZER, SEED_MODULE -> chain == Stage.Chain.NONE;
        };
        if (!fits && offer.stage() == Stage.NONE) {
            return "a Processor needs a stage: add one to @Extension, such as stage = Stage.EXTRACT";
        }
        return fits ? "" : "a " + offer.kind().type.getSimpleName() + " cannot run at stage " + offer.stage();
    }

    private Offer.Placement placement() {
        String unnamed = String.valueOf(Objects.requireNonNullElse(reference.getProperty("component.name"), reference));
        Stage stage = Arrays.stream(Stage.values())
                .filter(known -> known.name().equalsIgnoreCase(text("stage", "")))
                .findFirst()
                .orElse(Stage.NONE);
        return new Offer.Placement(
                text("name", unnamed),
                stage,
                names("before"),
                names("after"),
                Boolean.parseBoolean(text("required", "false")),
                Boolean.parseBoolean(text("automatic", "true")),
                Boolean.parseBoolean(text("bounded", "false")));
    }

    private String text(String element, String otherwise) {
        return Objects.toString(reference.getProperty(Extension.PREFIX_ + element), otherwise);
    }

    private List<String> names(String element) {
        return switch (reference.getProperty(Extension.PREFIX_ + element)) {
            case String[] several -> List.of(several);
            case String one -> List.of(one);
            case null, default -> List.of();
        };
    }
}
