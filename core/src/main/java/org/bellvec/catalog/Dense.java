package org.bellvec.catalog;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.RandomStream;

/** A random model in which every state can follow every other. Each state has its own random stream. */
final class Dense extends BuiltIn {
    Dense() {
        super("dense", "states=100,actions=4,seed=1", "states", "actions", "seed");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int actions = parameters.count("actions");
        long seed = parameters.seed();
        return listed(states, actions, 8.0 * actions * (states + 1.0), options, () -> new RandomRows(seed, "dense") {
            private final double[] weights = new double[states];

            @Override
            void draw(RandomStream random, TransitionVisitor visitor) {
                double sum = 0;
                for (int next = 0; next < states; next++) {
                    weights[next] = 1 - random.nextDouble();
                    sum += weights[next];
                }
                double reward = random.nextDouble();
                for (int next = 0; next < states; next++) {
                    visitor.visit(next, weights[next] / sum, reward, false);
                }
            }
        });
    }
}
