package org.bellvec.agents;

import org.bellvec.common.Parameters;
import org.bellvec.model.Environment;

/** Whether steps share their data. */
enum Counts {
    POOLED,
    PER_STEP;

    static Counts of(Parameters parameters, Environment world, Counts preferred) {
        boolean differs = world.steps().isPresent();
        Counts counts = parameters.choice("counts", differs ? PER_STEP : preferred);
        if (differs && counts == POOLED) {
            throw new IllegalArgumentException(
                    parameters.name() + ": the model differs by step, so its counts cannot be pooled");
        }
        return counts;
    }

    int layers(int horizon) {
        return this == POOLED ? 1 : horizon;
    }

    int layer(int step) {
        return this == POOLED ? 0 : step;
    }
}
