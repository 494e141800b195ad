package org.bellvec.catalog;

import org.bellvec.builder.ModelBuilder;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.RandomStream;

/** A dive down a square grid, where only going right at every step finds the treasure. The last state is terminal. */
final class DeepSea extends BuiltIn {
    DeepSea() {
        super("deepsea", "size=10,seed=1", "size", "seed");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int size = parameters.count("size");
        RandomStream random = new RandomStream(parameters.seed(), "deepsea", 0);
        ModelBuilder builder = builder((long) size * size + 1, 2, 8, options);
        int seabed = size * size;
        for (int state = 0; state < seabed; state++) {
            int column = state % size;
            int below = state - column + size;
            int left = below == seabed ? seabed : below + Math.max(column - 1, 0);
            int right = below == seabed ? seabed : below + Math.min(column + 1, size - 1);
            int meansRight = random.nextInt(2);
            builder.transition(state, meansRight, right, 1, (column == size - 1 ? 1 : 0) - 0.01 / size);
            builder.transition(state, 1 - meansRight, left, 1);
        }
        return builder.build();
    }
}
