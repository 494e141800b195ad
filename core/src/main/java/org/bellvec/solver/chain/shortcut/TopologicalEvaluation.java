package org.bellvec.solver.chain.shortcut;

import org.bellvec.simd.Change;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a policy one strongly connected component of its chain at a time, successors first (Dai and Goldsmith 2007). A state on
 * no cycle takes one backup. In queues and stocks that is most of them, while whole sweeps carry a value one state further each. It
 * proves nothing.
 */
public final class TopologicalEvaluation implements ChainSolver {
    /** Twice what an evaluation costs, which limits what they can waste. */
    private static final int SWEEPS_PER_EVALUATION = 100;

    private static final int FEWEST_EVALUATIONS = 4;
    private static final int MOST_EVALUATIONS = 64;

    private final SlowModel model;
    private final Bellman bellman;
    private @Nullable ChainComponents components;
    private long evaluationsLeft;

    public TopologicalEvaluation(SlowModel model) {
        this.model = model;
        bellman = model.bellman;
    }

    @Override
    public double cost() {
        return model.costIf(components == null && model.suitsPlainRows() && ChainComponents.fits(bellman));
    }

    /** A failure leaves the values as they were. */
    @Override
    public Outcome solve(Budget budget) {
        if (components == null) {
            components = new ChainComponents(bellman);
            evaluationsLeft = (long) Math.min(
                    MOST_EVALUATIONS, FEWEST_EVALUATIONS + model.symptoms().sweepsLeft() / SWEEPS_PER_EVALUATION);
        }
        double[] values = model.iterate.values().clone();
        if (evaluationsLeft-- == 0
                || !components.evaluate(model.policy.greedy(), values, model.settledChange(), budget)) {
            return Outcome.FAILED;
        }
        if (!model.canEnd()) {
            // The proof ignores a constant, and smaller values round less.
            Change range = bellman.measure(values, values);
            bellman.shift(values, -(range.lowestValue() + range.highestValue()) / 2);
        }
        System.arraycopy(values, 0, model.iterate.spare(), 0, values.length);
        model.iterate.swap();
        return Outcome.CONTINUING;
    }
}
