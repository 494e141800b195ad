package org.bellvec.solver.logit;

import java.util.Objects;
import java.util.OptionalInt;
import org.bellvec.model.Policy;
import org.jspecify.annotations.Nullable;

/** A random policy with a probability for each of the {@link StepPairs}. It takes over its arrays, which are by step. */
public final class ChoiceProbabilities implements Policy {
    private final StepPairs[] pairs;
    private final double[][] probabilities;
    private final boolean stationary;

    /** For a solve that starts from them. */
    final Resolvent.@Nullable Precedent precedent;

    /** For a horizon. */
    public ChoiceProbabilities(StepPairs[] pairs, double[][] probabilities) {
        this.pairs = pairs;
        this.probabilities = probabilities;
        stationary = false;
        precedent = null;
    }

    ChoiceProbabilities(StepPairs pairs, double[] probabilities, Resolvent.@Nullable Precedent precedent) {
        this.pairs = new StepPairs[] {pairs};
        this.probabilities = new double[][] {probabilities};
        this.precedent = precedent;
        stationary = true;
    }

    @Override
    public int action(int step, int state) {
        StepPairs index = pairs(step);
        double[] chances = byPair(step);
        int best = index.first[Objects.checkIndex(state, index.states)];
        for (int pair = best; pair < index.first[state + 1]; pair++) {
            best = chances[pair] > chances[best] ? pair : best;
        }
        return best == index.first[state + 1] ? NO_ACTION : index.actions[best];
    }

    @Override
    public double probability(int step, int state, int action) {
        int pair = pairs(step).find(state, action);
        return pair < 0 ? 0 : byPair(step)[pair];
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(pairs.length);
    }

    StepPairs pairs(int step) {
        return pairs[stationary ? 0 : Objects.checkIndex(step, pairs.length)];
    }

    double[] byPair(int step) {
        return probabilities[stationary ? 0 : step];
    }
}
