package org.bellvec.graph;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Meter;
import org.jspecify.annotations.Nullable;

/**
 * A stationary model under an objective: with its own actions, or as the chain that a policy makes of it.
 *
 * <p>Where the target must be reached, any other ending leads to an extra state that loops for ever, so that missing the
 * target and never ending are one case.
 */
public final class ModelGraph extends Graph {
    /** What the searches, the reductions and their results take on the heap. */
    private static final double BYTES_PER_STATE = 100;

    private static final double BYTES_PER_PAIR = 20;

    private final Model model;
    private final Meter meter;
    private final Objective objective;
    private final @Nullable Policy policy;
    private final boolean mustReach;
    private final TransitionVisitor addOutcome = this::addOutcome;

    private Row row = new Row();
    private double chance;

    /** The rows' sums are within {@code sumError} of 1. */
    public ModelGraph(Model model, Objective objective, @Nullable Policy policy, double sumError, Meter meter) {
        super(firstPairs(model, objective, policy), weightError(objective, policy, sumError));
        this.model = model;
        this.meter = meter;
        this.objective = objective;
        this.policy = policy;
        mustReach = objective.goal() == Objective.Goal.REWARDS_UNTIL_TARGET;
    }

    private static int[] firstPairs(Model model, Objective objective, @Nullable Policy policy) {
        long own = Math.max(1, model.summary().pairs());
        long taken = policy == null ? own : Math.min(own, model.states());
        long pairs = taken + model.states();
        long transitions = (long) ((double) model.summary().transitions() / (double) own * (double) taken);
        Targets.requireIndexable(Math.max(pairs, transitions));
        // A depth-first search holds the targets of one row for each state on its path.
        double pathBytes = 8.0 * (double) transitions / (double) pairs * model.states();
        Memory.requireHeap(
                "The model's graph", BYTES_PER_STATE * model.states() + BYTES_PER_PAIR * (double) pairs + pathBytes);
        int least = objective.goal() == Objective.Goal.REWARDS_UNTIL_TARGET ? 1 : 0;
        int most = policy == null ? Integer.MAX_VALUE : 1;
        int[] first = new int[model.states() + least + 1];
        for (int state = 0; state + 1 < first.length; state++) {
            int actions = state < model.states() ? model.actionCount(0, state) : 0;
            boolean stops =
                    objective.isTarget().test(state) || objective.isAvoided().test(state);
            first[state + 1] = first[state] + (stops ? 0 : Math.clamp(actions, least, most));
        }
        return first;
    }

    /** A row's own sum starts to matter where it is weighed against other rows, or against 1 − γ. */
    private static double weightError(Objective objective, @Nullable Policy policy, double sumError) {
        int products = (objective.discount() < 1 ? 1 : 0) + (policy == null || policy.isDeterministic() ? 0 : 1);
        return Rounding.PROBABILITY_ERROR + products * (sumError + 4 * ROUNDOFF);
    }

    @Override
    public Row read(int pair, Row into) {
        row = into;
        row.clear();
        int state = stateOf(pair);
        if (mustReach && (state == model.states() || model.actionCount(0, state) == 0)) {
            row.add(model.states(), 1, 0);
        } else if (policy == null) {
            addOutcomes(state, model.action(0, state, pair - firstPair(state)), 1);
        } else {
            Choices.forEach(model, policy, 0, state, (_, action, share) -> addOutcomes(state, action, share));
        }
        if (objective.discount() < 1) {
            row.discount(objective.discount());
        }
        return counted(row, meter);
    }

    private void addOutcomes(int state, int action, double share) {
        chance = share;
        model.forEachTransition(0, state, action, addOutcome);
    }

    private void addOutcome(int next, double probability, double reward, boolean done) {
        if (probability > 0) {
            boolean arrives = objective.isTarget().test(next);
            boolean countsArrivals = objective.goal() == Objective.Goal.REACH_TARGET;
            double paid = objective.sign() * (countsArrivals ? (arrives ? 1 : 0) : reward);
            int ending = mustReach && !arrives ? model.states() : END;
            row.add(done || pairCount(next) == 0 ? ending : next, chance * probability, paid);
        }
    }
}
