package org.harrow.tasks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.harrow.api.task.Schedule;
import org.harrow.api.task.Task;

/** A task that notes its occurrences, and stays in each until it is let go. */
final class Probe implements Task {
    final List<Occurrence> begun = new CopyOnWriteArrayList<>();
    final AtomicInteger interruptions = new AtomicInteger();
    private final CountDownLatch held;
    private final String name;
    private final Schedule schedule;

    private Probe(String name, String schedule, int holds) {
        this.name = name;
        this.schedule = Schedule.parse(schedule);
        held = new CountDownLatch(holds);
    }

    static Probe quick(String name, String schedule) {
        return new Probe(name, schedule, 0);
    }

    static Probe held(String name, String schedule) {
        return new Probe(name, schedule, 1);
    }

    void letGo() {
        held.countDown();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public boolean inEveryContainer() {
        return name.startsWith("local");
    }

    @Override
    public String run(Occurrence occurrence) throws IOException, InterruptedException {
        begun.add(occurrence);
        try {
            held.await();
        } catch (InterruptedException e) {
            interruptions.incrementAndGet();
            throw e;
        }
        if (name.startsWith("failing")) {
            throw new IOException("the tape\nis full");
        }
        return "run " + begun.size();
    }
}
