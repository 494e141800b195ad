package org.bellvec.packed;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The actions of a range of states, ascending. Each distinct set is stored once. Immutable. */
public final class ActionSets implements Serializable {
    private static final long serialVersionUID = 1;

    private final int from;
    private final int to;
    private final int[][] sets;
    private final int[] setOfState;
    private final boolean slotsAreActions;

    /** How many actions each state has, if all have the same first ones, and otherwise −1. */
    private final int sharedCount;

    /** Takes over the arrays. {@code setOfState} is empty if all states have the first set. */
    public ActionSets(int from, int to, int[][] sets, int[] setOfState) {
        this.from = from;
        this.to = to;
        this.sets = sets;
        this.setOfState = setOfState;
        slotsAreActions = Arrays.stream(sets).allMatch(set -> set.length == 0 || set[set.length - 1] == set.length - 1);
        sharedCount = slotsAreActions && setOfState.length == 0 && sets.length > 0 ? sets[0].length : -1;
    }

    static ActionSets joined(List<ActionSets> ranges) {
        ActionSets first = ranges.getFirst();
        if (ranges.stream().allMatch(range -> range.sets.length == 1 && Arrays.equals(range.sets[0], first.sets[0]))) {
            return new ActionSets(0, ranges.getLast().to, first.sets, first.setOfState);
        }
        Builder all = new Builder(0, ranges.getLast().to);
        for (ActionSets range : ranges) {
            int[] numbers = Arrays.stream(range.sets)
                    .mapToInt(set -> all.numberOf(set, 0, set.length))
                    .toArray();
            for (int state = range.from; state < range.to; state++) {
                all.assign(state, numbers[range.indexOfSet(state)]);
            }
        }
        return all.build();
    }

    private int[] of(int state) {
        return sets[indexOfSet(state)];
    }

    private int indexOfSet(int state) {
        return setOfState.length == 0 ? 0 : setOfState[state - from];
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    /** Not a copy. */
    public int[][] sets() {
        return sets;
    }

    /** Not a copy. */
    public int[] setOfState() {
        return setOfState;
    }

    public boolean slotsAreActions() {
        return slotsAreActions;
    }

    public int count(int state) {
        return sharedCount >= 0 ? sharedCount : of(state).length;
    }

    public int action(int state, int slot) {
        return slotsAreActions ? Objects.checkIndex(slot, count(state)) : of(state)[slot];
    }

    /** The action's place among the state's actions, or a negative number if the state lacks it. */
    public int slot(int state, int action) {
        if (slotsAreActions) {
            return action < count(state) ? action : -1;
        }
        return Arrays.binarySearch(of(state), action);
    }

    /** Takes each state once. */
    static final class Builder {
        private final int from;
        private final int to;
        private final List<int[]> sets = new ArrayList<>();

        /** Each set's number plus 1, by linear probing. A map would allocate a key for every state. */
        private int[] table = new int[16];

        private int[] setOfState = {};
        private int latest;

        Builder(int from, int to) {
            this.from = from;
            this.to = to;
        }

        void set(int state, int[] actions, int first, int end) {
            if (sets.isEmpty() || !isSet(latest, actions, first, end)) {
                latest = numberOf(actions, first, end);
            }
            assign(state, latest);
        }

        private boolean isSet(int number, int[] actions, int first, int end) {
            int[] set = sets.get(number);
            boolean same = set.length == end - first;
            for (int slot = 0; same && slot < set.length; slot++) {
                same = set[slot] == actions[first + slot];
            }
            return same;
        }

        private int numberOf(int[] actions, int first, int end) {
            int number = table[placeOf(actions, first, end)] - 1;
            return number >= 0 ? number : growBy(Arrays.copyOfRange(actions, first, end));
        }

        private int placeOf(int[] actions, int first, int end) {
            int hash = 0;
            for (int at = first; at < end; at++) {
                hash = HashCommon.mix(hash + actions[at] + 1);
            }
            while (table[hash & (table.length - 1)] != 0
                    && !isSet(table[hash & (table.length - 1)] - 1, actions, first, end)) {
                hash++;
            }
            return hash & (table.length - 1);
        }

        private int growBy(int[] set) {
            sets.add(set);
            boolean isCrowded = 2 * sets.size() > table.length;
            table = isCrowded ? new int[4 * table.length] : table;
            for (int number = isCrowded ? 0 : sets.size() - 1; number < sets.size(); number++) {
                table[placeOf(sets.get(number), 0, sets.get(number).length)] = number + 1;
            }
            return sets.size() - 1;
        }

        private void assign(int state, int number) {
            if (number != 0) {
                if (setOfState.length == 0) {
                    setOfState = new int[to - from];
                }
                setOfState[state - from] = number;
            }
        }

        ActionSets build() {
            return new ActionSets(from, to, sets.toArray(int[][]::new), setOfState);
        }
    }
}
