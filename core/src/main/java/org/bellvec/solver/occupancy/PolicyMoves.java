package org.bellvec.solver.occupancy;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import org.bellvec.graph.Choices;
import org.bellvec.graph.Graph;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Cost;
import org.bellvec.solver.driver.Resources;

/** Where a policy moves from each state of a model. It serves one thread. */
public final class PolicyMoves {
    /** Receives a successor, or {@link Graph#END}. */
    @FunctionalInterface
    interface Visitor {
        void visit(int next, double probability);
    }

    final Model model;
    final Resources resources;
    private final Policy policy;
    private final IntPredicate stops;
    private double sumError;

    /** An episode ends in a state where it {@code stops}, as it does in one without actions. */
    public PolicyMoves(Model model, Policy policy, IntPredicate stops, Resources resources) {
        this.resources = resources;
        this.model = model;
        this.policy = policy;
        this.stops = stops;
    }

    /** @throws CancellationException if the thread is interrupted */
    void forEach(int step, int state, Visitor visitor) {
        if (resources.interrupted()) {
            throw new CancellationException("Interrupted while following the policy");
        }
        if (stops.test(state) || model.actionCount(step, state) == 0) {
            visitor.visit(Graph.END, 1);
            return;
        }
        Choices.forEach(model, policy, step, state, (_, action, chance) -> {
            CompensatedSum sum = new CompensatedSum();
            model.forEachTransition(step, state, action, (next, probability, _, done) -> {
                sum.add(probability);
                resources.meter().charge(Cost.LISTED);
                if (probability > 0) {
                    visitor.visit(done ? Graph.END : next, chance * probability);
                }
            });
            sumError = Math.max(sumError, Math.abs(sum.value() - 1));
        });
    }

    /** How far the probabilities so far may be, as a share, from those of rows that sum to 1, even after a discount. */
    double weightError() {
        return sumError + 2 * Rounding.PROBABILITY_ERROR + (policy.isDeterministic() ? 2 : 10) * ROUNDOFF;
    }
}
