package org.bellvec.planning.recipe;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Status;
import org.bellvec.verify.Checker;
import org.bellvec.verify.Claim;
import org.bellvec.verify.Question;
import org.bellvec.verify.Rejection;
import org.jspecify.annotations.Nullable;

/** Whether a solve's answer goes to the {@link Checker}, and what becomes of an objection. */
public enum Checking {
    NONE,

    /** The solution keeps its witness. */
    LEFT_TO_CALLER,

    /** An objection becomes a note. */
    REPORTED,

    /** An objection to an answer that has converged is an error. The full checks ask this of the tests' solves. */
    REQUIRED;

    static final Checking DEFAULT = Boolean.getBoolean("bellvec.test.verify") ? REQUIRED : NONE;

    /** Transitions times steps, past which a test would wait too long. */
    private static final double MOST_REQUIRED_WORK = 5e6;

    /** What a transition costs against nature, where all arithmetic is exact. */
    private static final int ROBUST_WORK = 30;

    /** The solution with the checker's verdict, if the options ask for one. The model, the criterion and any policy are the user's own. */
    static Answer of(Model model, Query criterion, @Nullable Policy given, Answer solution, Settings options) {
        return options.checking()
                .verdict(model, solution, solution.status(), () -> confirm(model, criterion, given, solution));
    }

    /** The same for any check of an answer with this status, of which the solution is a part. */
    public Answer verdict(Model model, Answer solution, Status status, Runnable check) {
        if (this == REPORTED) {
            return solution.checked(objection(status, solution.errorBound(), check));
        }
        Query criterion = solution.criterion();
        double steps = criterion.isTimed()
                ? (double) solution.iterations()
                : (double) criterion.horizon().orElse(1) * (criterion.isRobust() ? ROBUST_WORK : 1);
        if (this == REQUIRED
                && status == Status.CONVERGED
                && (double) model.summary().transitions() * steps <= MOST_REQUIRED_WORK) {
            objection(status, solution.errorBound(), check);
        }
        return solution;
    }

    /** Why the check does not confirm an answer, if it does not. */
    public Optional<String> objection(Status status, double errorBound, Runnable check) {
        if (status == Status.INTERRUPTED || Thread.currentThread().isInterrupted() || !Double.isFinite(errorBound)) {
            return Optional.of("the checker did not run, since the solve has no finished proof");
        }
        try {
            check.run();
            return Optional.empty();
        } catch (CancellationException _) {
            return Optional.of("the checker was interrupted");
        } catch (Rejection rejection) {
            if (this == REQUIRED) {
                throw new AssertionError("The checker rejects a bound of " + errorBound, rejection);
            }
            return Optional.of("the checker does not confirm the bound: " + rejection.getMessage());
        }
    }

    /** Without a given policy, the solution claims to be optimal. */
    public static Checker.Enclosure confirm(Model model, Query criterion, @Nullable Policy given, Answer solution) {
        Claim claim = new Claim(
                solution::value,
                solution.steps(),
                solution.value(),
                solution.errorBound(),
                given == null ? solution.policy() : given,
                given == null,
                solution.policyLossBound());
        return Checker.confirm(question(model, criterion), claim, solution.witness());
    }

    public static Question question(Model model, Query criterion) {
        return new Question(
                model,
                switch (criterion.kind()) {
                    case SUM, TOTAL -> Question.Payoff.SUM;
                    case UNTIL -> Question.Payoff.SUM_UNTIL;
                    case REACH -> Question.Payoff.REACH;
                    case AVERAGE -> Question.Payoff.AVERAGE;
                },
                criterion.sign(),
                criterion.discount(),
                criterion.discountRate(),
                criterion.time(),
                criterion.horizon().orElse(0),
                criterion::terminalValue,
                criterion::isTarget,
                criterion::isAvoided,
                switch (criterion.ambiguity().shape()) {
                    case POINT -> Question.Ambiguity.NONE;
                    case INTERVALS -> Question.Ambiguity.INTERVALS;
                    case BALL -> Question.Ambiguity.BALL;
                },
                criterion.ambiguity().radius(),
                criterion.ambiguity().helps(),
                criterion.temperature(),
                criterion.durationsIn(model));
    }
}
