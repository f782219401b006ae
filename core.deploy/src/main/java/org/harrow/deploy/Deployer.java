package org.harrow.deploy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.control.Plugins.Plugin;
import org.harrow.deploy.BrokenDropException.Remedy;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * Keeps one bundle running for each dropped jar. A bundle leaves only after its successor has started and been
 * accepted, so jobs always have one of the two. The watcher's thread makes all changes; any thread may list.
 */
final class Deployer {
    private final Bundles bundles;
    private final JobRefusals refusals;
    private final Path staging;
    private final Consumer<String> messages;
    private final Map<Path, Drop> drops = new ConcurrentSkipListMap<>();

    Deployer(Bundles bundles, JobRefusals refusals, Path staging, Consumer<String> messages) {
        this.bundles = bundles;
        this.refusals = refusals;
        this.staging = staging;
        this.messages = messages;
    }

    /** Deploys new and changed files, and returns those that may be unfinished, which it has not yet reported. */
    List<Path> deploy(List<Path> files) {
        List<Path> unfinished = new ArrayList<>();
        List<Drop> batch = new ArrayList<>();
        for (Path file : files) {
            Drop drop = emptied(drops.getOrDefault(file, Drop.of(file)));
            try {
                batch.add(drop.with(StagedJar.stage(file, staging)));
            } catch (BrokenDropException e) {
                drops.put(file, drop.broken(e));
                if (e.remedy() == Remedy.PATIENCE) {
                    unfinished.add(file);
                } else {
                    reportProblem(file);
                }
            }
        }
        batch.forEach(drop -> drops.put(drop.file(), drop));
        Set<Path> started = new HashSet<>();
        while (!batch.isEmpty()) {
            batch = startTogether(batch, started);
        }
        return unfinished;
    }

    void remove(Path file) {
        Drop drop = drops.remove(file);
        Bundle bundle = drop == null ? null : emptied(drop).bundle();
        if (drop != null && bundle != null) {
            bundles.uninstall(bundle);
            messages.accept("Plug-in " + drop.name() + " removed: " + describe(bundle));
        }
    }

    void reportProblem(Path file) {
        Drop drop = drops.getOrDefault(file, Drop.of(file));
        messages.accept("Plug-in " + drop.name() + " refused: " + drop.problem());
    }

    List<Plugin> list() {
        return drops.values().stream().map(this::statusOf).toList();
    }

    /**
     * Installs all before it starts any, since they may need one another. Returns the drops to deploy next: those that
     * waited for another bundle, and those wired to one just replaced. None starts twice, so the rounds end.
     */
    private List<Drop> startTogether(List<Drop> batch, Set<Path> started) {
        Set<Bundle> leaving =
                batch.stream().flatMap(drop -> Stream.ofNullable(drop.bundle())).collect(Collectors.toSet());
        bundles.setLeaving(leaving);
        Map<Drop, Bundle> installed = new LinkedHashMap<>();
        for (Drop drop : batch) {
            try {
                if (drop.jar() != null) {
                    installed.put(drop, bundles.install(drop.name(), drop.jar()));
                }
            } catch (BrokenDropException e) {
                refuse(drop, e);
            }
        }
        List<Bundle> stranded = new ArrayList<>();
        int startedBefore = started.size();
        for (Map.Entry<Drop, Bundle> next : installed.entrySet()) {
            try {
                stranded.addAll(takeOver(next.getKey(), next.getValue()));
                started.add(next.getKey().file());
            } catch (BrokenDropException e) {
                refuse(next.getKey(), e);
            }
        }
        bundles.setLeaving(Set.of());
        if (started.size() == startedBefore) {
            return List.of();
        }
        return drops.values().stream()
                .filter(drop -> !started.contains(drop.file()))
                .filter(drop -> drop.awaitsOthers() || (drop.bundle() != null && stranded.contains(drop.bundle())))
                .toList();
    }

    /** Starts the successor, then retires the drop's bundle. Returns the bundles that are still wired to that one. */
    private List<Bundle> takeOver(Drop drop, Bundle successor) throws BrokenDropException {
        bundles.start(successor);
        Bundle predecessor = drop.bundle();
        List<Bundle> stranded = List.of();
        if (predecessor != null && predecessor.getState() != Bundle.UNINSTALLED) {
            Optional<String> refusal = refusals.of(successor);
            if (refusal.isPresent()) {
                bundles.uninstall(successor);
                throw new BrokenDropException(refusal.get());
            }
            stranded = bundles.dependentsOf(predecessor);
            bundles.uninstall(predecessor);
        }
        drops.put(drop.file(), drop.running(successor));
        String verb = predecessor == null ? " deployed: " : " updated: ";
        messages.accept("Plug-in " + drop.name()
                + whyIdle(successor).map(reason -> " is idle: " + reason).orElse(verb + describe(successor)));
        return stranded;
    }

    /** Says nothing when a retry fails for the reason given before. */
    private void refuse(Drop drop, BrokenDropException cause) {
        Drop broken = drop.broken(cause);
        drops.put(drop.file(), broken);
        if (!broken.problem().equals(drop.problem())) {
            reportProblem(drop.file());
        }
    }

    private Plugin statusOf(Drop drop) {
        StagedJar jar = drop.jar();
        String problem = drop.problem().isEmpty() ? whyIdle(drop.bundle()).orElse("") : drop.problem();
        return new Plugin(
                drop.file(), jar == null ? "" : jar.symbolicName(), jar == null ? "" : jar.version(), problem);
    }

    private Optional<String> whyIdle(@Nullable Bundle bundle) {
        if (bundle == null) {
            return Optional.of("it is starting");
        }
        if (bundle.getState() != Bundle.ACTIVE) {
            return Optional.of("its bundle was stopped; touch the file to deploy it again");
        }
        return bundles.superiorOf(bundle)
                .map(superior ->
                        describe(superior) + originOf(superior) + " runs in its place; give it a higher version")
                .or(() -> refusals.of(bundle));
    }

    private String originOf(Bundle bundle) {
        return drops.values().stream()
                .filter(drop -> bundle.equals(drop.bundle()))
                .map(drop -> " from " + drop.name())
                .findFirst()
                .orElse("");
    }

    private static Drop emptied(Drop drop) {
        if (drop.jar() != null) {
            drop.jar().discard();
        }
        return drop.with(null);
    }

    private static String describe(Bundle bundle) {
        return bundle.getSymbolicName() + " " + bundle.getVersion();
    }
}
