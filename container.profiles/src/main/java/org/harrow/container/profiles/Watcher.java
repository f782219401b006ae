package org.harrow.container.profiles;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.harrow.api.control.RefusedException;
import org.harrow.api.spi.SettingsFormat;

/** Tells the operator of profiles that come, change and go. One thread at a time uses it. */
final class Watcher {
    private final SettingsFormat format;
    private final Consumer<String> messages;
    private Sources reported = new Sources(new TreeMap<>(), Optional.empty());
    private Sources lastSeen;

    /** Reports what is broken at the start. */
    Watcher(Sources first, SettingsFormat format, Consumer<String> messages) {
        this.format = format;
        this.messages = messages;
        this.lastSeen = first;
        report(first, _ -> {});
    }

    /** A change counts once it has been seen twice, so that a file is not called broken while it is being written. */
    void look(Sources now) {
        if (now.equals(lastSeen)) {
            report(now, messages);
        }
        lastSeen = now;
    }

    private void report(Sources now, Consumer<String> goodNews) {
        now.problem().filter(_ -> !now.problem().equals(reported.problem())).ifPresent(messages);
        now.byName().forEach((name, source) -> {
            if (!source.equals(reported.byName().get(name))) {
                try {
                    var _ = source.read(format);
                    goodNews.accept("Profile " + name + " is loaded from " + source.origin());
                } catch (RefusedException e) {
                    broken(name, e).forEach(messages);
                }
            }
        });
        reported.byName().keySet().stream()
                .filter(name -> !now.byName().containsKey(name))
                .forEach(name -> goodNews.accept("Profile " + name + " is removed"));
        reported = now;
    }

    /** A line for each problem. */
    static List<String> broken(String name, RefusedException problems) {
        return String.valueOf(problems.getMessage())
                .lines()
                .map(problem -> "Profile " + name + " is broken: " + problem)
                .toList();
    }
}
