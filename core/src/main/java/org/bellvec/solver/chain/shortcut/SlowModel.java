package org.bellvec.solver.chain.shortcut;

import static java.util.Objects.requireNonNull;

import org.bellvec.model.Model;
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
    /** A shortcut costs about a hundred sweeps, and one in three helps. */
    private static final int SWEEPS_A_SHORTCUT = 300;

    /** Values cross a smaller model within a few policies. */
    private static final int FEWEST_STATES = 1 << 14;

    final Bellman bellman;
    final Iterate iterate;
    final GreedyPolicy policy;

    private final Tolerance tolerance;
    private final Ladder ladder;

    private @Nullable FlowOrder order;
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
        return sweeps(symptoms.sweepsLeft());
    }

    Symptoms symptoms() {
        return symptoms;
    }

    /** What a shortcut states as its cost. */
    double costIf(boolean applies) {
        return applies ? sweeps(SWEEPS_A_SHORTCUT) : Double.POSITIVE_INFINITY;
    }

    /** Whether backing up one state at a time can pay.  */
    boolean suitsPlainRows() {
        return bellman.states() >= FEWEST_STATES && PlainRows.suit(bellman);
    }

    boolean canEnd() {
        return bellman.operator(0).facts().canEnd();
    }

    /** Whether values spread out from an ending, or from a best state that nothing leaves. */
    boolean hasGoal() {
        if (canEnd()) {
            return true;
        }
        int best = bellman.bestState(iterate.values());
        Model model = bellman.model();
        boolean[] leaves = {false};
        for (int slot = 0; slot < model.actionCount(0, best); slot++) {
            model.forEachTransition(0, best, model.action(0, best, slot), (next, _, _, _) -> leaves[0] |= next != best);
        }
        return !leaves[0];
    }

    SpanBound bound() {
        return requireNonNull(bound);
    }

    double targetSpan() {
        return bound().targetSpan(tolerance);
    }

    /** A value that changes by less has settled. */
    double settledChange() {
        return Math.max(targetSpan() / 2, bound().noise() / 4);
    }

    /** From below, a better value that one state finds in place is at once preferred by its neighbours. */
    void moveBelowFixedPoint() {
        bellman.shift(iterate.values(), bound().shift() - bound().radius());
    }

    FlowOrder order() {
        if (order == null) {
            order = FlowOrder.of(bellman, bellman.bestState(iterate.values()));
        }
        return order;
    }
}
