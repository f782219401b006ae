package org.harrow.tasks;

import java.lang.reflect.Proxy;
import java.util.function.Function;

/** Stands in for the engine's services, which this module cannot start. */
public final class Fakes {
    private Fakes() {}

    public static <T> T of(Class<T> type, Function<String, Object> answerByMethod) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, _) -> answerByMethod.apply(method.getName())));
    }
}
