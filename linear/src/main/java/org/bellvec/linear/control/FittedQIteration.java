package org.bellvec.linear.control;

import org.bellvec.linear.FeatureMap;
import org.bellvec.model.TypedEnvironment;

/**
 * Fitted Q-iteration (Ernst, Geurts and Wehenkel, 2005) on a growing batch, with ε-greedy actions. Each episode's sweeps go on
 * from the last one's weights.
 */
public final class FittedQIteration<S> extends StationaryAgent<S> {
    public FittedQIteration(TypedEnvironment<S> world, FeatureMap<S> features, ControlSettings options) {
        super(world, features, options, ROUGH);
    }

    @Override
    void plan() {
        for (int i = 0; i < options.sweeps(); i++) {
            sweep(regression.predict(weights), weights);
        }
    }

    @Override
    double epsilon() {
        return fallingEpsilon();
    }
}
