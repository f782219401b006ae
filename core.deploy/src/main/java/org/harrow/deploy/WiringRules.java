package org.harrow.deploy;

import java.util.Collection;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Keeps new wires away from bundles that are leaving, and the distribution's bundles away from plug-ins. Left alone, the
 * resolver would let a new version import its own packages from the old one, and go on running the old code.
 */
final class WiringRules implements ResolverHookFactory, ResolverHook {
    private volatile Set<Bundle> leaving = Set.of();

    void setLeaving(Set<Bundle> bundles) {
        leaving = Set.copyOf(bundles);
    }

    @Override
    public ResolverHook begin(Collection<BundleRevision> triggers) {
        return this;
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        boolean fromDistribution =
                requirement.getRevision().getBundle().getLocation().startsWith("reference:");
        candidates.removeIf(candidate -> {
            Bundle provider = candidate.getRevision().getBundle();
            return isLeaving(provider) || (fromDistribution && Bundles.isPlugin(provider));
        });
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        if (isLeaving(singleton.getRevision().getBundle())) {
            collisions.clear();
        }
        collisions.removeIf(other -> isLeaving(other.getRevision().getBundle()));
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void end() {}

    private boolean isLeaving(Bundle bundle) {
        return bundle.getState() == Bundle.UNINSTALLED || leaving.contains(bundle);
    }
}
