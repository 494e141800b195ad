package org.bellvec.catalog;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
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
        return listed((long) size * size, 4, 0.5, options, () -> (state, move, visitor) -> {
            if (state < size * size - 1) {
                int row = state / size;
                int column = state - row * size;
                visitor.visit(neighbour(row, column, move, size), 0.8, -1, false);
                visitor.visit(neighbour(row, column, (move + 1) % 4, size), 0.1, -1, false);
                visitor.visit(neighbour(row, column, (move + 3) % 4, size), 0.1, -1, false);
            }
        });
    }

    private static int neighbour(int row, int column, int move, int size) {
        return Math.clamp(row + (long) ROW_STEP[move], 0, size - 1) * size
                + Math.clamp(column + (long) COLUMN_STEP[move], 0, size - 1);
    }
}
