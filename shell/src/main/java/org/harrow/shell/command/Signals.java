package org.harrow.shell.command;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.harrow.api.control.RefusedException;

/** Ctrl-C, SIGTERM and a closed terminal, which all ask for the same. */
public final class Signals {
    /** The first signal stops in good order and the second cuts fetches short. This one does not wait at all. */
    private static final int LAST_STRAW = 3;

    private Signals() {}

    /** Calls the handler with the number of signals so far, each time on a new thread. It replaces any other. */
    public static void handle(IntConsumer handler) {
        AtomicInteger received = new AtomicInteger();
        for (String name : List.of("INT", "TERM", "HUP")) {
            install(name, () -> deliver(received.incrementAndGet(), handler));
        }
    }

    /** Only sun.misc.Signal takes a signal and lives on. It is reflected, as javac's warning cannot be suppressed. */
    private static void install(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object handler = Proxy.newProxyInstance(
                    Signals.class.getClassLoader(),
                    new Class<?>[] {handlerType},
                    (_, method, arguments) -> method.getDeclaringClass() == Object.class
                            ? method.invoke(action, arguments)
                            : Executors.callable(action).call());
            signal.getMethod("handle", signal, handlerType)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (InvocationTargetException _) {
            // This system lacks the signal, or -Xrs keeps it from us.
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK lacks sun.misc.Signal", e);
        }
    }

    private static void deliver(int count, IntConsumer handler) {
        if (count >= LAST_STRAW) {
            Runtime.getRuntime().halt(Output.INTERRUPTED);
        }
        try {
            handler.accept(count);
        } catch (RefusedException _) {
            // The crawl ended just before.
        }
    }
}
