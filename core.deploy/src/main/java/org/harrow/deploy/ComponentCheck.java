package org.harrow.deploy;

import java.util.ArrayList;
import java.util.Dictionary;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.harrow.api.plugin.JobService;
import org.harrow.deploy.BrokenDropException.Remedy;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.ComponentConstants;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;

/** Tries out the components of a bundle that has started. They are made lazily, so a start alone proves little. */
final class ComponentCheck {
    static final String NAME_PROPERTY = "harrow.name";

    private final BundleContext context;
    private final ServiceComponentRuntime runtime;

    ComponentCheck(BundleContext context, ServiceComponentRuntime runtime) {
        this.context = context;
        this.runtime = runtime;
    }

    static List<ServiceReference<?>> servicesOf(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getRegisteredServices();
        return services == null ? List.of() : List.of(services);
    }

    void verify(Bundle bundle) throws BrokenDropException {
        if (offersNothing(bundle)) {
            throw new BrokenDropException("it offers no service; annotate its class with @Component");
        }
        List<String> unmade = new ArrayList<>();
        for (ServiceReference<?> service : servicesOf(bundle)) {
            if (!tryOut(service)) {
                unmade.add(nameOf(service));
            }
        }
        List<ComponentConfigurationDTO> components = runtime.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(description -> runtime.getComponentConfigurationDTOs(description).stream())
                .toList();
        for (ComponentConfigurationDTO component : components) {
            if (component.failure != null) {
                throw new BrokenDropException(
                        component.description.name + " failed to activate: " + rootCause(component.failure));
            }
        }
        if (!unmade.isEmpty()) {
            throw new BrokenDropException(
                    unmade.getFirst() + " could not be made; is its class public, " + "with a public constructor?");
        }
        // Some components may be meant to wait, but a bundle in which all do would replace a working one with nothing.
        if (!components.isEmpty() && components.stream().allMatch(each -> each.unsatisfiedReferences.length > 0)) {
            throw waiting(components.getFirst());
        }
    }

    /** A bundle that uses the API and is no library would otherwise be deployed, and silently do nothing. */
    private static boolean offersNothing(Bundle bundle) {
        Dictionary<String, String> headers = bundle.getHeaders("");
        return Objects.toString(headers.get(Constants.IMPORT_PACKAGE), "").contains(StagedJar.API_PACKAGES)
                && Stream.of(ComponentConstants.SERVICE_COMPONENT, Constants.BUNDLE_ACTIVATOR, Constants.EXPORT_PACKAGE)
                        .allMatch(header -> headers.get(header) == null);
    }

    private <S> boolean tryOut(ServiceReference<S> reference) throws BrokenDropException {
        ServiceObjects<S> maker = context.getServiceObjects(reference);
        S service = maker == null ? null : maker.getService();
        if (maker == null || service == null) {
            return false;
        }
        try {
            if (service instanceof JobService && isMeantForJobs(reference)) {
                checkDeclaration(reference);
            } else if (reference.getProperty(NAME_PROPERTY) != null) {
                throw new BrokenDropException(
                        nameOf(reference)
                                + " is not offered as a Processor, DecideRule, Canonicalizer or SeedModule; name that interface in @Component(service = ...)");
            }
            return true;
        } finally {
            maker.ungetService(service);
        }
    }

    private static boolean isMeantForJobs(ServiceReference<?> reference) {
        return Stream.of((String[]) reference.getProperty(Constants.OBJECTCLASS))
                .anyMatch(type -> type.startsWith(JobService.class.getPackageName()));
    }

    private static void checkDeclaration(ServiceReference<?> reference) throws BrokenDropException {
        if (reference.getProperty(NAME_PROPERTY) == null) {
            throw new BrokenDropException(nameOf(reference) + " has no name; annotate it with @Extension");
        }
        if (!Constants.SCOPE_PROTOTYPE.equals(reference.getProperty(Constants.SERVICE_SCOPE))) {
            throw new BrokenDropException(nameOf(reference)
                    + " would be shared by all jobs; declare it with @Component(scope = ServiceScope.PROTOTYPE)");
        }
    }

    private static BrokenDropException waiting(ComponentConfigurationDTO component) {
        String reference = component.unsatisfiedReferences[0].name;
        String service = Stream.of(component.description.references)
                .filter(declared -> declared.name.equals(reference))
                .map(declared -> declared.interfaceName)
                .findFirst()
                .orElse(reference);
        return new BrokenDropException(
                component.description.name + " needs a " + service + " service, which no bundle offers",
                Remedy.OTHER_BUNDLE);
    }

    private static String nameOf(ServiceReference<?> service) {
        return Objects.toString(service.getProperty("component.name"), service.toString());
    }

    /** The runtime hands out a failure as a printed stack trace. */
    private static String rootCause(String trace) {
        String label = "Caused by: ";
        int last = trace.lastIndexOf("\n" + label);
        return trace.substring(last < 0 ? 0 : last + 1 + label.length())
                .lines()
                .findFirst()
                .orElse("");
    }
}
