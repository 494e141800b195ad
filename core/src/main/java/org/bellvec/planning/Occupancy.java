package org.bellvec.planning;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.bellvec.graph.Choices;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.recipe.Occupancies;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.planning.recipe.Support;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Patience;
import org.bellvec.solver.occupancy.StateWeights;
import org.bellvec.storage.RowSource;

/**
 * Where a policy spends its time, from the model's start. It keeps the policy, and is immutable if that is.
 *
 * <p>With a finite horizon the weight of (h, s) is γʰ·P(sₕ = s). Any other criterion has step 0 alone. Under a discount its weight
 * is the sum of those, and under the average criterion the long-run share of the steps. Otherwise it is the expected number of
 * visits, which is infinite in states that the policy can settle in. No action is taken in a target or an avoided state.
 */
public final class Occupancy {
    private final Model model;
    private final Policy policy;
    private final Criterion criterion;
    private final double[][] weights;
    private final double errorBound;

    private Occupancy(Model model, Criterion criterion, Policy policy, StateWeights found) {
        this.model = model;
        this.policy = policy;
        this.criterion = criterion;
        weights = found.byStep();
        double total = Arrays.stream(weights)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .sum();
        errorBound = 1.01 * found.error() + 8 * Rounding.ROUNDOFF * total;
    }

    /**
     * Finds the weights, on the calling thread. A horizon costs a pass for each step over the rows that can be reached. Other
     * criteria solve linear equations in a copy of those rows. In continuous time the weights are times, or shares of time.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public static Occupancy of(Model model, Criterion criterion, Policy policy) {
        return of(model, criterion, policy, SolveOptions.defaults());
    }

    /** The same within the options' memory limit, which is all that it takes from them. */
    public static Occupancy of(Model model, Criterion criterion, Policy policy, SolveOptions options) {
        Support.OCCUPANCY.require(criterion.query);
        Requirements.requireFitsRows(model, criterion.query);
        Requirements.requireFits(policy, criterion.query);
        RowSource.checkIfForeign(model);
        return new Occupancy(
                model,
                criterion,
                policy,
                Occupancies.of(
                        model,
                        criterion.query,
                        policy,
                        options.settings.started().resources()));
    }

    /** The errors of all states' weights add up to at most this, and so do those of all pairs. An infinite weight is exact. */
    public double errorBound() {
        return errorBound;
    }

    /** What the weights measure. */
    public Criterion criterion() {
        return criterion;
    }

    /** The horizon, or 1 for any other criterion. */
    public int steps() {
        return weights.length;
    }

    /** The weight of a state at a step. */
    public double weight(int step, int state) {
        return weights[step][state];
    }

    /** The weight of taking an action in a state at a step. */
    public double weight(int step, int state, int action) {
        boolean possible = acts(step, state) && model.indexOfAction(step, state, action) >= 0;
        double chance = possible ? policy.probability(step, state, action) : 0;
        return chance > 0 ? weights[step][state] * chance : 0;
    }

    private boolean acts(int step, int state) {
        return weights[step][state] > 0 && !criterion.query.stopsIn(state);
    }

    /** The weighted sum of a function over one step's pairs. An infinite weight times 0 counts as 0. */
    public double expectation(int step, ActionValues function) {
        return expectation(step, function, new Patience());
    }

    double expectation(int step, ActionValues function, Patience patience) {
        CompensatedSum sum = new CompensatedSum();
        for (int i = 0; i < model.states(); i++) {
            int state = i;
            if (acts(step, state)) {
                patience.check();
                Choices.forEach(model, policy, step, state, (_, action, chance) -> {
                    double term = function.q(step, state, action);
                    sum.add(term == 0 ? 0 : weights[step][state] * chance * term);
                });
            }
        }
        return sum.value();
    }

    /** The weighted sum over all steps. For {@code model::reward} it is the policy's value, terminal values aside. */
    public double expectation(ActionValues function) {
        CompensatedSum sum = new CompensatedSum();
        Patience patience = new Patience();
        for (int step = 0; step < steps(); step++) {
            sum.add(expectation(step, function, patience));
        }
        return sum.value();
    }
}
