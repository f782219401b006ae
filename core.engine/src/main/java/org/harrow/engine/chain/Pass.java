package org.harrow.engine.chain;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;

/** Takes one visit through the processors, stage by stage. For the visit's own thread. */
public final class Pass implements AutoCloseable {
    /** A required service failed in such a way that the URI must not count as done. */
    public static final class UnstoredException extends RuntimeException {
        private static final long serialVersionUID = 1;

        public UnstoredException(String reason) {
            super(reason, null, false, false);
        }
    }

    private Visit visit;
    private Stage.Chain chain = Stage.Chain.NONE;
    private Verdict verdict = Verdict.PROCEED;
    /** For each of the visit's effects, the service that left it. */
    private final List<RunningService> effectOwners = new ArrayList<>();

    public Pass(Visit visit) {
        this.visit = visit;
    }

    /** The visit as the steps so far have left it; a step that runs guarded replaces the object. */
    public Visit visit() {
        return visit;
    }

    /** Whether the chain that ran last has been ended. */
    public boolean isFinished() {
        return verdict instanceof Verdict.Finish;
    }

    /** Runs the stages in order. A FINISH or a JUMP holds for the rest of its chain, also over several calls. */
    public void run(Chains chains, Stage... stages) {
        for (Stage stage : stages) {
            if (stage.chain() != chain) {
                chain = stage.chain();
                verdict = Verdict.PROCEED;
            }
            for (Chains.Step step : chains.steps(stage)) {
                if (verdict instanceof Verdict.Proceed
                        || (verdict instanceof Verdict.Jump(String target)
                                && target.equals(step.running().name()))) {
                    verdict = run(step, chains);
                }
            }
        }
    }

    /** Applies what the steps put off. Call it in the atomic section that makes the URI done. */
    public void applyEffects() {
        for (int i = 0; i < effectOwners.size(); i++) {
            RunningService owner = effectOwners.get(i);
            try {
                visit.effects().get(i).apply(visit);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (RuntimeException | LinkageError e) {
                if (owner.offer().isRequired() && owner.offer().stage().chain() == Stage.Chain.DISPOSITION) {
                    throw e;
                }
                owner.failed(visit.url(), e);
                annotate(owner, e);
            }
        }
    }

    @Override
    public void close() {
        visit.close();
    }

    private Verdict run(Chains.Step step, Chains chains) {
        RunningService running = step.running();
        if (running.isRetired()) {
            if (running.offer().isRequired()) {
                throw new StragglerException();
            }
            return Verdict.PROCEED;
        }
        RuleSequence.Ruling guard = step.guard().decide(visit);
        if (guard.decision() == Decision.REJECT) {
            if (running.offer().stage() == Stage.WRITE && visit.capture().isPresent()) {
                visit.annotate("unwritten:" + running.name());
            }
            return guard.failure().isEmpty()
                    ? Verdict.PROCEED
                    : failed(running, new IllegalStateException(guard.reason(visit)));
        }
        Processor processor = (Processor) running.service();
        Visit view = running.view(visit);
        long start = System.nanoTime();
        try {
            Optional<Verdict> answer = running.call(
                    visit.url(),
                    () -> processor.handles(view)
                            ? Optional.of(checked(processor.process(view), step, chains))
                            : Optional.empty());
            if (answer.isPresent()) {
                running.ran(System.nanoTime() - start);
            }
            visit = view;
            return answer.orElse(Verdict.PROCEED);
        } catch (RunningService.FailedException e) {
            return failed(running, e.failure());
        } finally {
            while (effectOwners.size() < visit.effects().size()) {
                effectOwners.add(running);
            }
        }
    }

    /** A jump to nowhere would pass over the rest of the chain, the scope or the writer included. */
    private static Verdict checked(Verdict answer, Chains.Step step, Chains chains) {
        if (answer instanceof Verdict.Jump(String target) && !chains.follows(target, step)) {
            throw new IllegalStateException("it jumps to '" + target + "', which is no later processor of its chain");
        }
        return answer;
    }

    /** A failed step costs only itself, unless the URI's safety or its storage rests on it. */
    private Verdict failed(RunningService running, Throwable failure) {
        annotate(running, failure);
        if (!running.offer().isRequired()) {
            return Verdict.PROCEED;
        }
        String reason = running.name() + " failed: " + Failures.describe(failure);
        return switch (running.offer().stage()) {
            case WRITE, CANDIDATES -> throw new UnstoredException(reason);
            case SCOPE, PREPARE -> visit.missForNow(Status.RUNTIME_EXCEPTION, reason);
            case PRECONDITION, FETCH -> {
                // Faults of the network are outcomes; an IOException means that the disk refused a body.
                if (failure instanceof IOException || failure instanceof UncheckedIOException) {
                    throw new UnstoredException(reason);
                }
                yield visit.miss(Status.RUNTIME_EXCEPTION, reason);
            }
            default -> Verdict.PROCEED;
        };
    }

    private void annotate(RunningService running, Throwable failure) {
        visit.annotate("err=" + running.name() + ":" + failure.getClass().getSimpleName());
    }
}
