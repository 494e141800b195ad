package org.bellvec.catalog;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Forest management: let a stand grow older at the risk of fire, or cut it. */
final class Forest extends BuiltIn {
    private static final int WAIT = 0;

    Forest() {
        super("forest", "states=100", "states");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int oldest = states - 1;
        return listed(states, 2, 0.5, options, () -> (age, action, visitor) -> {
            if (action == WAIT) {
                double habitat = age == oldest ? 4 : 0;
                visitor.visit(0, 0.1, habitat, false);
                visitor.visit(Math.min(age + 1, oldest), 0.9, habitat, false);
            } else {
                visitor.visit(0, 1, age == 0 ? 0 : age == oldest ? 2 : 1, false);
            }
        });
    }
}
