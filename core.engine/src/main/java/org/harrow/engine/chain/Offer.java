package org.harrow.engine.chain;

import java.util.Comparator;
import java.util.List;
import org.harrow.api.plugin.Canonicalizer;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobService;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.plugin.Stage;
import org.harrow.api.settings.Setting;
import org.osgi.framework.Version;

/**
 * A service that the container offers to jobs.
 *
 * @param serial higher for a service that was registered later
 * @param problem why no job can use it, or ""
 */
public record Offer(
        Kind kind,
        Placement placement,
        Origin origin,
        long serial,
        List<Setting<?>> settings,
        String problem,
        Source source) {

    /** Of two offers with one name, the greater runs. */
    static final Comparator<Offer> PREFERENCE =
            Comparator.comparing((Offer offer) -> offer.origin.version).thenComparingLong(Offer::serial);

    /** The interfaces under which services are found. */
    public enum Kind {
        PROCESSOR(Processor.class),
        RULE(DecideRule.class),
        CANONICALIZER(Canonicalizer.class),
        SEED_MODULE(SeedModule.class);

        @SuppressWarnings("ImmutableEnumChecker") // A Class does not change.
        final Class<? extends JobService> type;

        Kind(Class<? extends JobService> type) {
            this.type = type;
        }
    }

    /** What the service's {@link Extension} annotation says. */
    public record Placement(
            String name,
            Stage stage,
            List<String> before,
            List<String> after,
            boolean required,
            boolean automatic,
            boolean bounded) {}

    /** The bundle that offers it; {@code dropped} if that came from the plug-ins folder. */
    public record Origin(String bundle, Version version, boolean dropped) {}

    /** Makes and releases instances. */
    public interface Source {
        /** Throws IllegalStateException if the component cannot be activated. */
        JobService obtain();

        void release(JobService instance);
    }

    public String name() {
        return placement.name;
    }

    public Stage stage() {
        return kind == Kind.RULE && placement.stage == Stage.NONE ? Stage.RESTRICT : placement.stage;
    }

    public boolean isRequired() {
        return placement.required || kind == Kind.RULE || kind == Kind.CANONICALIZER;
    }

    Offer withProblem(String found) {
        return new Offer(kind, placement, origin, serial, settings, found, source);
    }

    /** Such as {@code extract-html (org.harrow.processors.extract 0.1.0)}. */
    @Override
    public String toString() {
        return name() + " (" + origin.bundle + " " + origin.version + ")";
    }
}
