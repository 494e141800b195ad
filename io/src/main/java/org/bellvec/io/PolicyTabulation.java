package org.bellvec.io;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Memory;
import org.bellvec.tabular.SparsePolicy;

/** Asks a policy about every step and state of a model, checks each answer, and makes a {@link PolicyTable} of them. */
final class PolicyTabulation {
    private record Mixture(IntArrayList actions, DoubleArrayList probabilities) {}

    private final Model model;
    private final Policy policy;
    private final boolean stationary;
    private final IntArrayList starts = IntArrayList.of(0, 0);
    private final IntArrayList actions = new IntArrayList();
    private final DoubleArrayList probabilities = new DoubleArrayList();
    private final Int2IntOpenHashMap certain = new Int2IntOpenHashMap();
    private final Map<Mixture, Integer> mixed = new HashMap<>();

    private PolicyTabulation(Model model, Policy policy, boolean stationary) {
        this.model = model;
        this.policy = policy;
        this.stationary = stationary;
    }

    /** With 0 steps, the policy is the same at every step. */
    static PolicyTable of(Model model, Policy policy, int steps) {
        return new PolicyTabulation(model, policy, steps == 0).table(Math.max(1, steps));
    }

    private PolicyTable table(int steps) {
        int width = policy.isDeterministic() && model.actions() < 1 << Byte.SIZE ? 1 : 2;
        Memory.requireHeap("The policy", steps * (24.0 + (double) width * model.states()));
        byte[][] rows = new byte[steps][];
        int[] choices = new int[model.states()];
        for (int step = 0; step < steps; step++) {
            for (int state = 0; state < choices.length; state++) {
                choices[state] = model.actionCount(step, state) == 0 ? 0 : choice(step, state);
            }
            rows[step] = PolicyTable.pack(choices);
        }
        return new PolicyTable(
                choices.length,
                stationary,
                rows,
                starts.toIntArray(),
                actions.toIntArray(),
                probabilities.toDoubleArray());
    }

    private int choice(int step, int state) {
        if (policy.isDeterministic()) {
            return certainChoice(available(step, state, policy.action(step, state)));
        }
        int[] taken = SparsePolicy.support(policy, step, state, model.actions())
                .map(action -> available(step, state, action))
                .toArray();
        double[] chances = Arrays.stream(taken)
                .mapToDouble(action -> policy.probability(step, state, action))
                .toArray();
        double sum = Distributions.checkedSum(chances, "The policy's probabilities in " + place(step, state));
        Arrays.setAll(chances, i -> chances[i] / sum);
        return mixed.computeIfAbsent(new Mixture(IntArrayList.wrap(taken), DoubleArrayList.wrap(chances)), this::add);
    }

    private int certainChoice(int action) {
        int choice = certain.get(action);
        if (choice == 0) {
            choice = add(new Mixture(IntArrayList.of(action), DoubleArrayList.of(1)));
            certain.put(action, choice);
        }
        return choice;
    }

    private int add(Mixture mixture) {
        actions.addAll(mixture.actions);
        probabilities.addAll(mixture.probabilities);
        starts.add(actions.size());
        return starts.size() - 2;
    }

    private int available(int step, int state, int action) {
        if (action < 0 || action >= model.actions() || model.indexOfAction(step, state, action) < 0) {
            throw new IllegalArgumentException(
                    "The policy takes action " + action + ", which is not available in " + place(step, state));
        }
        return action;
    }

    private String place(int step, int state) {
        return PolicyMatch.place(model, stationary, step, state);
    }
}
