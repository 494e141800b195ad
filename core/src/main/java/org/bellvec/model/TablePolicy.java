package org.bellvec.model;

import java.util.OptionalInt;

/** A deterministic policy held as a table. */
final class TablePolicy implements Policy {
    private final int[][] actions;
    private final boolean stationary;

    TablePolicy(int[][] actions, boolean stationary) {
        this.actions = actions;
        this.stationary = stationary;
    }

    @Override
    public int action(int step, int state) {
        int[] row = actions[stationary ? 0 : step];
        return state < row.length ? row[state] : NO_ACTION;
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(actions.length);
    }
}
