package org.bellvec.io.npz;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bellvec.io.format.ChoiceTable;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowFeed;
import org.jspecify.annotations.Nullable;

/** A state, an action and a reward for each pair, in any order. A reward of −∞ marks a pair as unavailable. */
final class PairTable {
    /** The columns, read where they lie. */
    record Columns(int pairs, IntUnaryOperator states, IntUnaryOperator actions, IntToDoubleFunction rewards) {
        int state(int pair) {
            return states.applyAsInt(pair);
        }

        int action(int pair) {
            return actions.applyAsInt(pair);
        }

        double reward(int pair) {
            return rewards.applyAsDouble(pair);
        }
    }

    private final Columns columns;
    private final Frame frame;

    /** The available pairs, by state and action. Null if they are all pairs, in their own order. */
    private final int @Nullable [] order;

    /** Where each state starts in that order. */
    private final int[] first;

    PairTable(int stateCount, int[] states, int[] actions, double[] rewards) {
        this(
                Frame.numbered(stateCount, Arrays.stream(actions).reduce(0, Math::max) + 1),
                new Columns(states.length, pair -> states[pair], pair -> actions[pair], pair -> rewards[pair]));
    }

    PairTable(Frame frame, Columns columns) {
        this.frame = frame;
        this.columns = columns;
        int stateCount = frame.states().size();
        first = new int[stateCount + 1];
        order = isPlain() ? null : sorted();
        int available = 0;
        int lastState = -1;
        int lastAction = -1;
        for (int at = 0; at < columns.pairs; at++) {
            int pair = pair(at);
            int state = columns.state(pair);
            int action = columns.action(pair);
            frame.requirePair(state, action);
            if (state == lastState && action == lastAction) {
                throw fault(state, ", action " + action + " comes twice");
            }
            if (order == null) {
                first[state + 1] = ++available;
            } else if (isAvailable(pair)) {
                order[available] = pair;
                first[state + 1] = ++available;
            }
            lastState = state;
            lastAction = action;
        }
        for (int state = 0; state < stateCount; state++) {
            if (first[state + 1] == 0) {
                throw fault(
                        state,
                        " has no action with a reward above -inf. Where the episode ends, give one that stays there and pays 0");
            }
        }
    }

    private boolean isAvailable(int pair) {
        return columns.reward(pair) != Double.NEGATIVE_INFINITY;
    }

    private boolean isPlain() {
        return ascend() && IntStream.range(0, columns.pairs).allMatch(this::isAvailable);
    }

    private boolean ascend() {
        long last = Long.MIN_VALUE;
        for (int pair = 0; pair < columns.pairs; pair++) {
            long key = ((long) columns.state(pair) << Integer.SIZE) + columns.action(pair);
            if (key <= last) {
                return false;
            }
            last = key;
        }
        return true;
    }

    private int[] sorted() {
        int[] pairs = IntStream.range(0, columns.pairs).toArray();
        if (!ascend()) {
            IntArrays.radixSortIndirect(
                    pairs,
                    Arrays.stream(pairs).map(columns.states).toArray(),
                    Arrays.stream(pairs).map(columns.actions).toArray(),
                    true);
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
                choices.addChoice(state, Integer.toString(columns.action(pair(at))), 0);
                rows.visit(pair(at), 0, (next, probability, _, _) -> choices.addTransition(next, probability));
            }
        }
        return frame.states();
    }

    /** The pair that such a choice is. */
    int pair(int choice) {
        return order == null ? choice : order[choice];
    }

    private void list(PairRows rows, int state, RowFeed feed) {
        boolean plain = true;
        for (int at = first[state]; plain && at != first[state + 1]; at++) {
            plain = Double.isFinite(columns.reward(pair(at))) && rows.isPlain(pair(at));
        }
        for (int at = first[state]; at != first[state + 1]; at++) {
            int pair = pair(at);
            if (plain) {
                rows.visitAll(pair, columns.reward(pair), feed.row(state, columns.action(pair)));
            } else {
                rows.visit(
                        pair,
                        columns.reward(pair),
                        feed.row(state, columns.action(pair)).declared());
            }
        }
    }
}
