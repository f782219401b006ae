package org.harrow.tasks.report;

import java.util.Optional;
import java.util.function.Consumer;

/** Something that is tried again and again, of which the operator hears only when it changes. Any thread may use it. */
public final class Trouble {
    private final Consumer<String> operator;
    private final String recovery;
    private Optional<String> current = Optional.empty();

    /** The recovery is what to say when the trouble is over. */
    public Trouble(Consumer<String> operator, String recovery) {
        this.operator = operator;
        this.recovery = recovery;
    }

    public synchronized void report(String words) {
        if (!current.equals(Optional.of(words))) {
            current = Optional.of(words);
            operator.accept(words);
        }
    }

    public synchronized void clear() {
        if (current.isPresent()) {
            current = Optional.empty();
            operator.accept(recovery);
        }
    }

    public synchronized Optional<String> current() {
        return current;
    }
}
