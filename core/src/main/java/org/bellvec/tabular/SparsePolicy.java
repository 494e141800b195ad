package org.bellvec.tabular;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Distributions;

/** A random policy that lists only the actions which it may take, so its size does not depend on how actions are numbered. */
public final class SparsePolicy implements Policy {
    /** One state's actions in ascending order, and their probabilities. */
    public static final class Choice {
        public static final Choice NONE = new Choice(new int[0], new double[0]);

        private final int[] actions;
        private final double[] probabilities;

        private Choice(int[] actions, double[] probabilities) {
            this.actions = actions;
            this.probabilities = probabilities;
        }

        /** Takes over the actions. The probabilities must sum to about 1, and are rescaled. */
        public static Choice of(int[] actions, double[] probabilities, String subject) {
            double sum = Distributions.checkedSum(probabilities, subject);
            return new Choice(
                    actions,
                    Arrays.stream(probabilities).map(given -> given / sum).toArray());
        }
    }

    private final Choice[][] choices;
    private final boolean stationary;

    /** Takes over {@code choices[step][state]}. */
    public SparsePolicy(Choice[][] choices, boolean stationary) {
        this.choices = choices;
        this.stationary = stationary;
    }

    /** The actions that any policy may take, in ascending order. Only one that cannot list them is asked about each. */
    public static IntStream support(Policy policy, int step, int state, int actions) {
        IntStream candidates = policy.isDeterministic()
                ? IntStream.of(policy.action(step, state))
                : policy instanceof SparsePolicy sparse
                        ? IntStream.of(sparse.choice(step, state).actions)
                        : IntStream.range(0, actions);
        return candidates.filter(
                action -> action >= 0 && action < actions && policy.probability(step, state, action) > 0);
    }

    private Choice choice(int step, int state) {
        Choice[] byState = choices[stationary ? 0 : step];
        return state < byState.length ? byState[state] : Choice.NONE;
    }

    @Override
    public int action(int step, int state) {
        Choice choice = choice(step, state);
        int likeliest = 0;
        for (int i = 1; i < choice.actions.length; i++) {
            likeliest = choice.probabilities[i] > choice.probabilities[likeliest] ? i : likeliest;
        }
        return choice.actions.length == 0 ? NO_ACTION : choice.actions[likeliest];
    }

    @Override
    public double probability(int step, int state, int action) {
        Choice choice = choice(step, state);
        int at = Arrays.binarySearch(choice.actions, action);
        return at < 0 ? 0 : choice.probabilities[at];
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(choices.length);
    }
}
