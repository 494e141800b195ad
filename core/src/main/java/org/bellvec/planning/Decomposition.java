package org.bellvec.planning;

import java.util.Arrays;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Lookahead;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.runtime.Patience;

/**
 * A difference between two values at the start, traced to the steps where it arises. The difference and its terms are
 * computed separately, and agree up to rounding. A discounted criterion has one term for all steps. Immutable.
 *
 * <p>It evaluates the policy on the calling thread, and then costs what its {@link Occupancy} does.
 */
public final class Decomposition {
    private static final SolveOptions PRECISE =
            SolveOptions.defaults().withThreads(1).withRelativeTolerance(1e-13);

    private final double difference;
    private final double[] terms;

    private Decomposition(double difference, Occupancy occupancy, ActionValues term) {
        this.difference = difference;
        terms = new double[occupancy.steps()];
        Patience patience = new Patience();
        Arrays.setAll(terms, step -> occupancy.expectation(step, term, patience));
    }

    /**
     * The value decomposition: what a candidate Q-function promises, minus what its greedy policy earns, is the sum of
     * its Bellman errors along that policy's path.
     */
    public static Decomposition ofValue(Model model, Criterion criterion, ActionValues candidate) {
        BellmanError error = BellmanError.of(model, criterion, candidate);
        Policy greedy = error.greedyPolicy();
        double promised = model.start().mean(state -> error.value(0, state));
        double earned = Planner.evaluate(model, criterion, greedy, PRECISE).value();
        return new Decomposition(promised - earned, Occupancy.of(model, criterion, greedy), error::at);
    }

    /**
     * The simulation lemma: a policy's value in {@code model} minus its value in {@code other} is the sum, along its path
     * in {@code other}, of (r − r̂) + γ(P − P̂)V, where V is its value in {@code model}. Swap the models for the lemma's
     * second form. Both start as {@code model} does, and must have the same states and actions.
     */
    public static Decomposition ofSimulation(Model model, Model other, Criterion criterion, Policy policy) {
        if (model.states() != other.states()) {
            throw new IllegalArgumentException(
                    "The models have " + model.states() + " and " + other.states() + " states");
        }
        Model restarted = other.withStart(model.start());
        Requirements.requireDiagnosable(restarted, criterion.query);
        Solution values = Planner.evaluate(model, criterion, policy, PRECISE);
        double difference = values.value()
                - Planner.evaluate(restarted, criterion, policy, PRECISE).value();
        int horizon = criterion.horizon().orElse(Integer.MAX_VALUE);
        ActionValues term = (step, state, action) -> {
            double future = Lookahead.expect(
                    other,
                    step,
                    state,
                    action,
                    next -> step + 1 == horizon ? criterion.query.terminalValue(next) : values.value(step + 1, next));
            return values.q(step, state, action) - (other.reward(step, state, action) + criterion.discount() * future);
        };
        return new Decomposition(difference, Occupancy.of(restarted, criterion, policy), term);
    }

    /** The left side of the identity. */
    public double difference() {
        return difference;
    }

    /** The right side, by step. */
    public double[] terms() {
        return terms.clone();
    }

    /** The sum of the terms. */
    public double total() {
        return Arrays.stream(terms).sum();
    }
}
