package org.bellvec.catalog;

import org.bellvec.builder.ModelBuilder;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.RandomStream;

/** A combination lock. State k has k right actions behind it; the last state is dead, and no action leaves it. */
final class Lock extends BuiltIn {
    Lock() {
        super("lock", "length=10,actions=2,seed=1", "length", "actions", "seed");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int dead = parameters.count("length");
        int actions = parameters.count("actions", 2);
        RandomStream random = new RandomStream(parameters.seed(), "lock", 0);
        ModelBuilder builder = builder(dead + 1L, actions, 4.0 * actions, options);
        for (int state = 0; state <= dead; state++) {
            int secret = random.nextInt(actions);
            for (int action = 0; action < actions; action++) {
                boolean right = state < dead && action == secret;
                builder.transition(state, action, right ? state + 1 : dead, 1, right && state == dead - 1 ? 1 : 0);
            }
        }
        return builder.build();
    }
}
