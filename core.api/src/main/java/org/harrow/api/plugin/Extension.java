package org.harrow.api.plugin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * Names a {@link JobService} and says where it runs. The engine sorts by stage, then by {@link #before} and
 * {@link #after}, then by name, so the order never depends on which bundle started first.
 *
 * <pre>{@code
 * @Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
 * @Extension(name = "next-page", stage = Stage.EXTRACT)
 * public class NextPageExtractor implements Processor { ... }
 * }</pre>
 */
@ComponentPropertyType
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Extension {
    /** The elements become the service properties {@code harrow.name}, {@code harrow.stage} and so on. */
    String PREFIX_ = "harrow.";

    /** Lowercase words and dashes. Of two services with one name, the one from the higher bundle version runs. */
    String name();

    /** A processor must name its stage. A rule that names none runs at {@link Stage#RESTRICT}. */
    Stage stage() default Stage.NONE;

    /** Services of the same stage that must run later; absent ones are ignored. */
    String[] before() default {};

    /** Services of the same stage that must run earlier; absent ones are ignored. */
    String[] after() default {};

    /** Whether a job that has used this service holds while it is absent. Rules and canonicalizers always are. */
    boolean required() default false;

    /** Whether jobs take the service without naming it. */
    boolean automatic() default true;

    /**
     * Whether the service sees to it that every call ends. It is then called on the visit's own thread, which is faster,
     * and {@code services.timeout} does not apply.
     */
    boolean bounded() default false;
}
