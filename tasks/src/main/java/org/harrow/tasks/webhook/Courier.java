package org.harrow.tasks.webhook;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.harrow.api.settings.Quantities;
import org.harrow.api.settings.Settings;
import org.harrow.tasks.report.Causes;
import org.harrow.tasks.report.LastRun;
import org.harrow.tasks.report.Trouble;

/** Delivers the outbox in order, and backs off while the receiver fails. One thread delivers; any may ask. */
final class Courier implements AutoCloseable {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    /** Answers about one message, which need not hold up those behind it. */
    private static final Set<Integer> ABOUT_THE_MESSAGE = Set.of(400, 409, 413, 422);

    private final Outbox outbox;
    private final Path jobsDirectory;
    private final String holder;
    private final Consumer<String> operator;
    private final Trouble trouble;
    private final Receiver receiver = new Receiver();
    private volatile Duration pause = FIRST_PAUSE;
    private volatile Instant nextTry = Instant.now();

    Courier(Outbox outbox, Path jobsDirectory, String holder, Consumer<String> operator) {
        this.outbox = outbox;
        this.jobsDirectory = jobsDirectory;
        this.holder = holder;
        this.operator = operator;
        trouble = new Trouble(operator, "the webhook is delivered again");
    }

    Instant nextTry() {
        return nextTry;
    }

    void hurry() {
        pause = FIRST_PAUSE;
        nextTry = Instant.now();
    }

    void deliverIfDue(Settings settings) throws IOException, InterruptedException {
        Instant started = Instant.now();
        List<Path> waiting = started.isBefore(nextTry) ? List.of() : outbox.waiting();
        if (waiting.isEmpty()) {
            return;
        }
        Optional<String> failure = deliver(waiting, settings);
        if (failure.isEmpty()) {
            hurry();
            trouble.clear();
            outbox.note(new LastRun(started, holder, LastRun.Outcome.OK, "delivered " + waiting.size()));
            return;
        }
        nextTry = Instant.now().plus(pause);
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        trouble.report("the webhook failed, and will be tried again: " + failure.get());
        giveUpOld(waiting, settings.get(WebhookSettings.RETRY_FOR));
        outbox.note(new LastRun(started, holder, LastRun.Outcome.FAILED, failure.get()));
    }

    @Override
    public void close() {
        receiver.close();
    }

    private Optional<String> deliver(List<Path> waiting, Settings settings) throws InterruptedException {
        Optional<String> failure = Optional.empty();
        try {
            for (Path message : waiting) {
                int status = receiver.post(Receiver.request(settings, jobsDirectory), Files.readAllBytes(message));
                if (status / 100 == 2) {
                    Files.delete(message);
                    continue;
                }
                failure = Optional.of("the receiver answered " + status);
                if (!ABOUT_THE_MESSAGE.contains(status)) {
                    break;
                }
            }
            return failure;
        } catch (IOException | IllegalArgumentException e) {
            return Optional.of(Causes.of(e));
        }
    }

    private void giveUpOld(List<Path> waiting, Duration limit) throws IOException {
        int dropped = 0;
        for (Path message : waiting) {
            dropped += Outbox.ageOf(message).compareTo(limit) >= 0 && Files.deleteIfExists(message) ? 1 : 0;
        }
        if (dropped > 0) {
            operator.accept("webhook messages given up after " + Quantities.formatDuration(limit) + ": " + dropped);
        }
    }
}
