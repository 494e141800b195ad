package org.bellvec.catalog;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelBuilder;
import org.bellvec.model.ModelOptions;

/** A slippery walk from one corner of a square to the other. The actions are up, right, down and left. */
final class Grid extends BuiltIn {
    private static final int[] ROW_STEP = {-1, 0, 1, 0};
    private static final int[] COLUMN_STEP = {0, 1, 0, -1};

    Grid() {
        super("grid", "size=16", "size");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int size = parameters.count("size");
        ModelBuilder builder = builder((long) size * size, 4, 0.5, options);
        for (int state = 0; state < size * size - 1; state++) {
            for (int move = 0; move < 4; move++) {
                builder.transition(state, move, neighbour(state, move, size), 0.8, -1);
                builder.transition(state, move, neighbour(state, (move + 1) % 4, size), 0.1, -1);
                builder.transition(state, move, neighbour(state, (move + 3) % 4, size), 0.1, -1);
            }
        }
        return builder.build();
    }

    private static int neighbour(int state, int move, int size) {
        int row = Math.clamp(state / size + (long) ROW_STEP[move], 0, size - 1);
        int column = Math.clamp(state % size + (long) COLUMN_STEP[move], 0, size - 1);
        return row * size + column;
    }
}
