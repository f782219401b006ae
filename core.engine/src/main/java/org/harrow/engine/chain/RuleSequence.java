package org.harrow.engine.chain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.control.Job;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.engine.config.RuleEntry;

/** Decide rules in order; the last answer other than NONE wins. Immutable. */
public record RuleSequence(List<Member> members) {
    /** A rule, and the entry of job.yaml that placed it. */
    public record Member(RunningService running, RuleEntry entry) {
        private Decision ask(Visit visit) throws RunningService.FailedException {
            if (running.isRetired()) {
                throw new StragglerException();
            }
            Visit view = running.view(visit);
            return entry.apply(running.callForLink(visit.url(), () -> ((DecideRule) running.service()).decide(view)));
        }

        private int rejectionStatus(Visit visit) throws RunningService.FailedException {
            Visit view = running.view(visit);
            return running.call(visit.url(), () -> ((DecideRule) running.service()).rejectionStatus(view));
        }

        private String explain(Visit visit) {
            try {
                Visit view = running.view(visit);
                return entry.negated()
                        ? "it does not match"
                        : running.call(visit.url(), () -> ((DecideRule) running.service()).explain(view));
            } catch (RunningService.FailedException _) {
                return "";
            }
        }
    }

    /**
     * The sequence's answer.
     *
     * @param by the rule that decided; none if no rule had an opinion
     * @param failure how that rule failed, which rejects the URI whatever the others say; else ""
     */
    public record Ruling(Decision decision, Optional<Member> by, String failure) {
        private static final Ruling NO_OPINION = new Ruling(Decision.NONE, Optional.empty(), "");

        /** The status of a URI that this ruling keeps out. */
        public int status(Visit visit) {
            try {
                return by.isEmpty() ? Status.OUT_OF_SCOPE : by.get().rejectionStatus(visit);
            } catch (RunningService.FailedException _) {
                return Status.OUT_OF_SCOPE;
            }
        }

        /** Words for the operator. */
        public String reason(Visit visit) {
            if (by.isEmpty()) {
                return "no rule brings it into the scope";
            }
            String explanation = failure.isEmpty() ? by.get().explain(visit) : "it failed: " + failure;
            return "rule " + by.get().running.name() + (explanation.isEmpty() ? "" : ": " + explanation);
        }
    }

    public Ruling decide(Visit visit) {
        Decision decision = Decision.NONE;
        Member by = null;
        for (Member member : members) {
            try {
                Decision answer = member.ask(visit);
                if (answer != Decision.NONE) {
                    decision = answer;
                    by = member;
                }
            } catch (RunningService.FailedException e) {
                return new Ruling(Decision.REJECT, Optional.of(member), String.valueOf(e.getMessage()));
            }
        }
        return by == null ? Ruling.NO_OPINION : new Ruling(decision, Optional.of(by), "");
    }

    public List<Job.RuleAnswer> answers(Visit visit) {
        List<Job.RuleAnswer> answers = new ArrayList<>();
        for (Member member : members) {
            Ruling alone = new RuleSequence(List.of(member)).decide(visit);
            String explanation = alone.decision == Decision.NONE
                    ? ""
                    : alone.failure.isEmpty() ? member.explain(visit) : alone.failure;
            answers.add(new Job.RuleAnswer(member.running.name(), alone.decision, explanation));
        }
        return answers;
    }
}
