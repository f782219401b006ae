package org.harrow.container.settings;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.ContainerService;
import org.harrow.api.settings.Secret;
import org.harrow.api.spi.SettingsFormat;
import org.harrow.api.spi.SettingsFormat.Declared;

/**
 * The container's values, and the services that they are for. A change is checked, then stored, and only then delivered.
 * The store is read again at each use, so an edit by hand is never overwritten. Any thread may call it; nothing waits for
 * a service while it has the lock.
 */
final class Keeper {
    /** How long a change waits to learn whether it worked. */
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(5);

    private static final Duration STOP_LIMIT = Duration.ofSeconds(15);

    /** One moment's declarations, the values that differ from their defaults, and what is wrong. Immutable. */
    record View(Declared declared, Map<String, Object> values, List<String> troubles) {}

    private final SettingsFormat format;
    private final Store store;
    private final Consumer<String> messages;
    private final Consumer<Map<String, String>> mirror;
    private final List<Member> members = new ArrayList<>();
    /** From the command line, while the store cannot take them. */
    private final Map<String, Object> unsaved = new HashMap<>();

    private Store.Content content = new Store.Content(Optional.empty(), Optional.empty());
    private boolean running;

    /** {@code mirror} gets every declared setting's value as text, under the lock, whenever one may have changed. */
    Keeper(Store store, Consumer<String> messages, Consumer<Map<String, String>> mirror) {
        this.format = store.format();
        this.store = store;
        this.messages = messages;
        this.mirror = mirror;
    }

    synchronized Optional<Member> join(String name, ContainerService service) {
        try {
            Member member = new Member(name, service, store.jobsDirectory(), messages);
            members.add(member);
            deliver();
            return Optional.of(member);
        } catch (RuntimeException | LinkageError e) {
            messages.accept(name + " could not declare its settings: " + Member.words(e));
            return Optional.empty();
        }
    }

    /** Its values stay in the store. */
    void leave(Member member) {
        synchronized (this) {
            if (!members.remove(member)) {
                return;
            }
            member.stop();
            deliver();
        }
        await(List.of(member), STOP_LIMIT).forEach(late -> messages.accept(late.name() + " does not stop"));
    }

    /** Reads the store. Only a bad value among the given ones is refused. */
    synchronized void open(Map<String, String> given) {
        store.prepare().ifPresent(messages);
        load();
        Map<String, Object> changed = checked(given, false);
        given.keySet().forEach(key -> unsaved.put(key, changed.get(key)));
        load();
    }

    synchronized void start() {
        running = true;
        deliver();
    }

    void stop() {
        List<Member> stopping;
        synchronized (this) {
            running = false;
            stopping = List.copyOf(members);
            members.clear();
            stopping.forEach(Member::stop);
        }
        await(stopping, STOP_LIMIT).forEach(late -> messages.accept(late.name() + " does not stop"));
    }

    synchronized View view() {
        load();
        List<String> troubles = new ArrayList<>(content.damage().stream().toList());
        members.forEach(member -> member.failure().ifPresent(troubles::add));
        return new View(declared(), values(), troubles);
    }

    /** Changes all the values or none. Returns the services that they concern, which may still be at work. */
    synchronized List<Member> set(Map<String, String> texts, boolean fromWeb) {
        loadForChange();
        return commit(checked(texts, fromWeb), texts.keySet());
    }

    /** Goes back to the default, or forgets a value that no service declares. */
    synchronized List<Member> reset(String key, boolean fromWeb) {
        loadForChange();
        Map<String, Object> changed = values();
        Object old = changed.remove(key);
        if (old == null) {
            requireDeclared(key);
        } else if (fromWeb) {
            refusePrivileged(key, old);
        }
        refuseProblems(changed, List.of(key));
        return commit(changed, List.of(key));
    }

    /** Waits a moment for the services, and says which of them have failed or are still at work. */
    static List<String> answers(List<Member> concerned) {
        List<Member> busy = await(concerned, ANSWER_LIMIT);
        return concerned.stream()
                .flatMap(member -> busy.contains(member)
                        ? Optional.of(member.name() + " is still applying it; 'config' will show a failure.").stream()
                        : member.failure().stream())
                .toList();
    }

    private Map<String, Object> checked(Map<String, String> texts, boolean fromWeb) {
        Declared declared = declared();
        Map<String, Object> changed = values();
        texts.forEach((key, text) -> {
            requireDeclared(key);
            Object value = declared.typed(key, text);
            Object old = changed.put(key, value);
            if (fromWeb) {
                refusePrivileged(key, value);
                refusePrivileged(key, old == null ? value : old);
            }
            if (text.contains(Secret.MASK)) {
                throw new RefusedException(key + ": " + Secret.MASK + " only hides a secret; give the whole value");
            }
        });
        refuseProblems(changed, texts.keySet());
        return changed;
    }

    /** A problem that was there before, with another setting, does not stand in the way of mending this one. */
    private void refuseProblems(Map<String, Object> changed, Collection<String> keys) {
        List<String> problems = new ArrayList<>();
        for (Member member : concerned(keys)) {
            List<String> before = member.problems(values());
            member.problems(changed).stream()
                    .filter(problem -> !before.contains(problem) || keys.contains(problem.split(":", 2)[0]))
                    .forEach(problems::add);
        }
        if (!problems.isEmpty()) {
            throw new RefusedException(problems.stream().distinct().toList());
        }
    }

    private void requireDeclared(String key) {
        if (declared().find(key).isEmpty()) {
            throw new RefusedException(declared().unknown(key)
                    + "\n'config' lists the container's settings; a job's go into its job.yaml");
        }
    }

    private void refusePrivileged(String key, Object value) {
        if (declared().isPrivileged(key, value)) {
            throw new RefusedException(key + " is privileged: it can be changed only on the machine itself");
        }
    }

    private List<Member> commit(Map<String, Object> changed, Collection<String> keys) {
        store.save(changed);
        unsaved.clear();
        content = new Store.Content(Optional.of(changed), Optional.empty());
        List<Member> concerned = concerned(keys);
        concerned.forEach(Member::forgive);
        deliver();
        return concerned;
    }

    private void loadForChange() {
        load();
        content.damage().ifPresent(damage -> {
            throw new RefusedException(damage);
        });
    }

    private void load() {
        Store.Content read = store.load();
        read.damage().filter(_ -> !read.damage().equals(content.damage())).ifPresent(messages);
        content = new Store.Content(read.values().or(content::values), read.damage());
        if (read.damage().isEmpty() && !unsaved.isEmpty()) {
            try {
                var _ = commit(values(), List.of());
            } catch (RefusedException e) {
                messages.accept(e.getMessage() + "; the values of --set hold until the container stops");
            }
        }
        deliver();
    }

    private void deliver() {
        if (!running || content.values().isEmpty()) {
            return;
        }
        Map<String, Object> values = values();
        Map<String, String> texts = new TreeMap<>();
        declared()
                .all()
                .forEach(setting -> texts.put(
                        setting.key(), format.asText(values.getOrDefault(setting.key(), setting.defaultText()))));
        mirror.accept(texts);
        members.forEach(member -> member.deliver(values));
    }

    private Map<String, Object> values() {
        Map<String, Object> values =
                new TreeMap<>(declared().dotted(content.values().orElse(Map.of())));
        values.putAll(unsaved);
        return values;
    }

    private Declared declared() {
        return format.declare(
                members.stream().flatMap(member -> member.settings().stream()).toList());
    }

    private List<Member> concerned(Collection<String> keys) {
        return members.stream()
                .filter(member -> keys.stream().anyMatch(member::declares))
                .toList();
    }

    /** Returns those that are still at work. */
    private static List<Member> await(List<Member> some, Duration limit) {
        var _ = CompletableFuture.allOf(some.stream().map(Member::idle).toArray(CompletableFuture[]::new))
                .orTimeout(limit.toMillis(), MILLISECONDS)
                .handle((_, _) -> true)
                .join();
        return some.stream().filter(member -> !member.idle().isDone()).toList();
    }
}
