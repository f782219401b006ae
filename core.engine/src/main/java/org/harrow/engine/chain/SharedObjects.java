package org.harrow.engine.chain;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.harrow.api.plugin.JobContext;

/** What services keep through {@link JobContext#shared}, for as long as one from the same class loader runs. */
final class SharedObjects {
    private final Map<Class<?>, Object> objects = new LinkedHashMap<>();

    synchronized <T> T get(Class<T> type, Supplier<T> maker) {
        Object known = objects.get(type);
        if (known == null) {
            // A maker may ask for another shared object, which computeIfAbsent forbids.
            known = maker.get();
            objects.put(type, known);
        }
        return type.cast(known);
    }

    synchronized void keepOnlyThoseOf(Collection<RunningService> services, Consumer<Exception> failures) {
        Set<ClassLoader> loaders = new HashSet<>();
        services.forEach(running -> loaders.add(running.service().getClass().getClassLoader()));
        for (Class<?> type : List.copyOf(objects.keySet()).reversed()) {
            if (!loaders.contains(type.getClassLoader()) && objects.remove(type) instanceof AutoCloseable resource) {
                try {
                    resource.close();
                } catch (Exception e) {
                    failures.accept(e);
                }
            }
        }
    }
}
