package org.harrow.deploy;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.namespace.ExecutionEnvironmentNamespace;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.resource.Namespace;

/** Puts into plain words what a bundle that does not resolve is missing. */
final class Requirements {
    private static final Pattern PACKAGE = Pattern.compile("\\(osgi\\.wiring\\.package=([^)]+)\\)");
    private static final Pattern LOWEST = Pattern.compile("(?<!!)\\(version>?=([^)]+)\\)");
    private static final Pattern LIMIT = Pattern.compile("!\\(version>=([^)]+)\\)");
    private static final int MOST_NAMED = 3;

    private final Bundle[] installed;
    private final FrameworkWiring wiring;

    Requirements(Bundle[] installed, FrameworkWiring wiring) {
        this.installed = installed;
        this.wiring = wiring;
    }

    /** Nothing if each requirement has a provider, so that only their combination can be at fault. */
    Optional<String> explain(Bundle bundle) {
        List<BundleRequirement> unmet = bundle.adapt(BundleRevision.class).getDeclaredRequirements(null).stream()
                .filter(Requirements::isNeededToResolve)
                .filter(requirement -> wiring.findProviders(requirement).isEmpty())
                .toList();
        if (unmet.isEmpty()) {
            return Optional.empty();
        }
        List<String> packages = unmet.stream()
                .flatMap(requirement -> find(PACKAGE, requirement).stream())
                .filter(name -> versionsOf(name).isEmpty())
                .toList();
        return Optional.of(packages.isEmpty() ? describe(unmet.getFirst()) : missing(packages));
    }

    private static String missing(List<String> packages) {
        String named = packages.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
        String rest = packages.size() > MOST_NAMED ? " and " + (packages.size() - MOST_NAMED) + " more" : "";
        return "it imports " + named + rest + ", which no bundle exports; embed the library, or drop its bundle too";
    }

    private String describe(BundleRequirement requirement) {
        if (requirement.getNamespace().equals(ExecutionEnvironmentNamespace.EXECUTION_ENVIRONMENT_NAMESPACE)) {
            int java = Runtime.version().feature();
            return "it needs Java " + find(LOWEST, requirement).orElse("of another kind") + ", but this is Java " + java
                    + "; compile it with --release " + java;
        }
        return find(PACKAGE, requirement)
                .map(name -> wrongVersion(name, requirement))
                .orElseGet(() -> "it requires " + requirement.getNamespace() + " " + filter(requirement)
                        + ", which no bundle provides");
    }

    private String wrongVersion(String name, BundleRequirement requirement) {
        String range = find(LOWEST, requirement).orElse("0")
                + find(LIMIT, requirement).map(limit -> " up to " + limit).orElse(" or later");
        String remedy = name.startsWith("org.harrow.api")
                ? "build it against this distribution's API"
                : "build it against that version, or embed the library";
        return "it needs " + name + " version " + range + ", but this Harrow has "
                + String.join(" and ", versionsOf(name)) + "; " + remedy;
    }

    private List<String> versionsOf(String packageName) {
        return Stream.of(installed)
                .flatMap(bundle -> Stream.ofNullable(bundle.adapt(BundleRevision.class)))
                .map(revision -> revision.getDeclaredCapabilities(PackageNamespace.PACKAGE_NAMESPACE))
                .flatMap(Collection::stream)
                .map(BundleCapability::getAttributes)
                .filter(export -> packageName.equals(export.get(PackageNamespace.PACKAGE_NAMESPACE)))
                .map(export -> String.valueOf(export.get(PackageNamespace.CAPABILITY_VERSION_ATTRIBUTE)))
                .distinct()
                .toList();
    }

    private static boolean isNeededToResolve(BundleRequirement requirement) {
        Map<String, String> directives = requirement.getDirectives();
        return directives
                        .getOrDefault(Namespace.REQUIREMENT_RESOLUTION_DIRECTIVE, Namespace.RESOLUTION_MANDATORY)
                        .equals(Namespace.RESOLUTION_MANDATORY)
                && directives
                        .getOrDefault(Namespace.REQUIREMENT_EFFECTIVE_DIRECTIVE, Namespace.EFFECTIVE_RESOLVE)
                        .equals(Namespace.EFFECTIVE_RESOLVE);
    }

    private static Optional<String> find(Pattern part, BundleRequirement requirement) {
        Matcher matcher = part.matcher(filter(requirement));
        return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    private static String filter(BundleRequirement requirement) {
        return requirement.getDirectives().getOrDefault(Namespace.REQUIREMENT_FILTER_DIRECTIVE, "");
    }
}
