package org.harrow.api.plugin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the forks of a visit share. Synchronized, since a step that was given up may still be running. */
final class VisitResources {
    private final Path scratchDirectory;
    private final List<AutoCloseable> owned = new ArrayList<>();
    private final Map<Class<?>, Object> memos = new HashMap<>();
    private final List<Runnable> aborts = new ArrayList<>();
    private volatile boolean cancelled;

    VisitResources(Path scratchDirectory) {
        this.scratchDirectory = scratchDirectory;
    }

    synchronized Spool spool() {
        Spool spool = new Spool(scratchDirectory);
        owned.add(spool::free);
        return spool;
    }

    <T> T memo(Class<T> type, Supplier<T> maker) {
        synchronized (this) {
            Object known = memos.get(type);
            if (known != null) {
                return type.cast(known);
            }
        }
        T made = maker.get();
        synchronized (this) {
            memos.put(type, made);
            if (made instanceof AutoCloseable resource) {
                owned.add(resource);
            }
        }
        return made;
    }

    synchronized void onCancel(Runnable abort) {
        if (cancelled) {
            abort.run();
        } else {
            aborts.add(abort);
        }
    }

    synchronized void cancel() {
        cancelled = true;
        aborts.forEach(Runnable::run);
        aborts.clear();
    }

    boolean isCancelled() {
        return cancelled;
    }

    synchronized void close() {
        for (AutoCloseable resource : owned.reversed()) {
            try {
                resource.close();
            } catch (Exception _) {
                // The visit's result stands; a file left behind goes when the job next starts.
            }
        }
        owned.clear();
        memos.clear();
        aborts.clear();
    }
}
