package org.bellvec.catalog;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Two queues in a row that share one server, who chooses which to serve. State = first·(capacity + 1) + second. */
final class Tandem extends BuiltIn {
    private static final double ARRIVAL = 0.2;
    private static final double SERVICE = 0.5;
    private static final double QUIET = 0.3;
    private static final int SERVE_FIRST = 0;

    Tandem() {
        super("tandem", "capacity=100", "capacity");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int capacity = parameters.count("capacity");
        long width = capacity + 1L;
        return listed(width * width, 2, 16, options, () -> (state, action, visitor) -> {
            int places = (int) width;
            int first = state / places;
            int second = state - first * places;
            double reward = -(first + 2.0 * second) / capacity;
            int served = action == SERVE_FIRST
                    ? (first > 0 && second < capacity ? state - places + 1 : state)
                    : (second > 0 ? state - 1 : state);
            visitor.visit(served, SERVICE, reward, false);
            visitor.visit(state, QUIET, reward, false);
            visitor.visit(first < capacity ? state + places : state, ARRIVAL, reward, false);
        });
    }
}
