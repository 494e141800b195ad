package org.bellvec.solver.chain.shortcut;

import static java.util.Objects.requireNonNull;

import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.chain.ChainSolver.Outcome;
import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.Ladder;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.jspecify.annotations.Nullable;

/** A discounted model between two sweeps that prove a bound, and what those have shown about it. */
public final class SlowModel {
    final Bellman bellman;
    final Iterate iterate;
    final GreedyPolicy policy;

    private final Tolerance tolerance;
    private final Ladder ladder;

    private @Nullable SpanBound bound;
    private Symptoms symptoms = new Symptoms(0, false);

    /**
     * What the sweeps so far have shown.
     *
     * @param sweepsLeft at their pace; 0 while it is too early to tell
     * @param evaluated whether the last policy's own error was nothing beside what improving it has gained
     */
    public record Symptoms(double sweepsLeft, boolean evaluated) {}

    public SlowModel(Bellman bellman, Iterate iterate, GreedyPolicy policy, Tolerance tolerance) {
        this.bellman = bellman;
        this.iterate = iterate;
        this.policy = policy;
        this.tolerance = tolerance;

        ladder = ChainSolvers.of(this);
    }

    /** Tells whether a shortcut has moved the values. The bound is that of the latest sweep. */
    public boolean takeShortcut(SpanBound latest, Symptoms seen) {
        bound = latest;
        symptoms = seen;
        return ladder.climb() == Outcome.DONE;
    }

    public Resources resources() {
        return bellman.resources();
    }

    /** The work of so many sweeps over all actions. */
    public double sweeps(double count) {
        return count * bellman.sweepWork();
    }

    public double predictedWork() {
        return symptoms.sweepsLeft() * policy.sweepWork();
    }

    Symptoms symptoms() {
        return symptoms;
    }

    boolean canEnd() {
        return bellman.operator(0).facts().canEnd();
    }

    SpanBound bound() {
        return requireNonNull(bound);
    }

    double targetSpan() {
        return bound().targetSpan(tolerance);
    }
}
