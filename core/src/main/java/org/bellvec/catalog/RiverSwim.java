package org.bellvec.catalog;

import org.bellvec.builder.ModelBuilder;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** A small sure reward downstream, and a large one at the end of a swim against the current. */
final class RiverSwim extends BuiltIn {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    RiverSwim() {
        super("riverswim", "states=6", "states");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states", 6);
        if (states < 2) {
            throw new IllegalArgumentException("riverswim: 'states' must be at least 2");
        }
        int last = states - 1;
        ModelBuilder builder = builder(states, 2, 0.5, options);
        builder.transition(0, LEFT, 0, 1, 0.005).transition(0, RIGHT, 0, 0.4).transition(0, RIGHT, 1, 0.6);
        for (int state = 1; state < last; state++) {
            builder.transition(state, LEFT, state - 1, 1)
                    .transition(state, RIGHT, state - 1, 0.05)
                    .transition(state, RIGHT, state, 0.6)
                    .transition(state, RIGHT, state + 1, 0.35);
        }
        return builder.transition(last, LEFT, last - 1, 1)
                .transition(last, RIGHT, last - 1, 0.4, 1)
                .transition(last, RIGHT, last, 0.6, 1)
                .build();
    }
}
