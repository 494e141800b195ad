package org.bellvec.catalog;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelBuilder;
import org.bellvec.model.ModelOptions;

/** Forest management: let a stand grow older at the risk of fire, or cut it. */
final class Forest extends BuiltIn {
    private static final int WAIT = 0;
    private static final int CUT = 1;

    Forest() {
        super("forest", "states=100", "states");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int oldest = states - 1;
        ModelBuilder builder = builder(states, 2, 0.5, options);
        for (int age = 0; age < states; age++) {
            double habitat = age == oldest ? 4 : 0;
            builder.transition(age, WAIT, 0, 0.1, habitat);
            builder.transition(age, WAIT, Math.min(age + 1, oldest), 0.9, habitat);
            builder.transition(age, CUT, 0, 1, age == 0 ? 0 : age == oldest ? 2 : 1);
        }
        return builder.build();
    }
}
