package org.bellvec.io.npz;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.Supplier;
import org.bellvec.io.format.ChoiceTable;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowFeed;

/** A state, an action and a reward for each pair, in any order. A reward of −∞ marks a pair as unavailable. */
final class PairTable {
    private final int[] actions;
    private final double[] rewards;
    private final Frame frame;
    /** The available pairs, by state and action. */
    private final int[] order;
    /** Where each state starts in that order. */
    private final int[] first;

    PairTable(int stateCount, int[] states, int[] actions, double[] rewards) {
        this(Frame.numbered(stateCount, Arrays.stream(actions).reduce(0, Math::max) + 1), states, actions, rewards);
    }

    PairTable(Frame frame, int[] states, int[] actions, double[] rewards) {
        this.frame = frame;
        this.actions = actions;
        this.rewards = rewards;
        int stateCount = frame.states().size();
        first = new int[stateCount + 1];
        IntArrayList available = new IntArrayList(states.length);
        int previous = -1;
        for (int pair : sorted(states, actions)) {
            frame.requirePair(states[pair], actions[pair]);
            if (previous >= 0 && states[pair] == states[previous] && actions[pair] == actions[previous]) {
                throw fault(states[pair], ", action " + actions[pair] + " comes twice");
            }
            if (rewards[pair] != Double.NEGATIVE_INFINITY) {
                available.add(pair);
                first[states[pair] + 1] = available.size();
            }
            previous = pair;
        }
        for (int state = 0; state < stateCount; state++) {
            if (first[state + 1] == 0) {
                throw fault(state, " has no action with a reward above -inf");
            }
        }
        order = available.elements();
    }

    private static int[] sorted(int[] states, int[] actions) {
        int[] pairs = new int[states.length];
        boolean ascending = true;
        for (int pair = 1; pair < pairs.length; pair++) {
            pairs[pair] = pair;
            ascending &= states[pair - 1] < states[pair]
                    || (states[pair - 1] == states[pair] && actions[pair - 1] < actions[pair]);
        }
        if (!ascending) {
            IntArrays.radixSortIndirect(pairs, states, actions, true);
        }
        return pairs;
    }

    private InvalidModelException fault(int state, String cause) {
        return new InvalidModelException("state " + frame.states().name(state) + cause, 0, state, -1);
    }

    Model pack(Supplier<PairRows> perThread, ModelOptions options) {
        return PackedModel.ofRanges(
                frame,
                () -> {
                    PairRows rows = perThread.get();
                    return (_, state, feed) -> list(rows, state, feed);
                },
                0,
                options);
    }

    /** Adds the available pairs as choices, and returns the file's states. */
    Labels fill(ChoiceTable choices, PairRows rows) {
        for (int state = 0; state + 1 < first.length; state++) {
            for (int at = first[state]; at != first[state + 1]; at++) {
                choices.addChoice(state, Integer.toString(actions[order[at]]), 0);
                rows.visit(order[at], 0, (next, probability, _, _) -> choices.addTransition(next, probability));
            }
        }
        return frame.states();
    }

    /** The pair that such a choice is. */
    int pair(int choice) {
        return order[choice];
    }

    private void list(PairRows rows, int state, RowFeed feed) {
        boolean plain = true;
        for (int at = first[state]; plain && at != first[state + 1]; at++) {
            plain = Double.isFinite(rewards[order[at]]) && rows.isPlain(order[at]);
        }
        for (int at = first[state]; at != first[state + 1]; at++) {
            int pair = order[at];
            if (plain) {
                rows.visitAll(pair, rewards[pair], feed.row(state, actions[pair]));
            } else {
                rows.visit(pair, rewards[pair], feed.row(state, actions[pair]).declared());
            }
        }
    }
}
