package org.bellvec.catalog;

import java.util.Arrays;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.RandomStream;

/** A random sparse model with a fixed number of successors a row. Each state has its own random stream. */
final class Garnet extends BuiltIn {
    Garnet() {
        super("garnet", "states=1000,actions=4,branching=5,seed=1", "states", "actions", "branching", "seed");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int actions = parameters.count("actions");
        int branching = parameters.count("branching");
        long seed = parameters.seed();
        if (branching > states) {
            throw new IllegalArgumentException("garnet: 'branching' cannot pass the " + states + " states");
        }
        double rowBytes = Math.min(12.0 * branching, 8.0 * states) + 8;
        return listed(states, actions, actions * rowBytes, options, () -> new RandomRows(seed, "garnet") {
            private final int[] successors = new int[branching];
            private final double[] cuts = new double[branching];

            @Override
            void draw(RandomStream random, TransitionVisitor visitor) {
                drawDistinct(successors, states, random);
                for (int i = 0; i < branching - 1; i++) {
                    cuts[i] = random.nextDouble();
                }
                cuts[branching - 1] = 1;
                Arrays.sort(cuts);
                double reward = random.nextDouble();
                for (int i = 0; i < branching; i++) {
                    visitor.visit(successors[i], cuts[i] - (i == 0 ? 0 : cuts[i - 1]), reward, false);
                }
            }
        });
    }

    /** Fills the array with a uniform subset of the states, ascending. */
    private static void drawDistinct(int[] chosen, int states, RandomStream random) {
        int found = 0;
        if (chosen.length > states / 4) {
            for (int state = 0; found < chosen.length; state++) {
                if (random.nextInt(states - state) < chosen.length - found) {
                    chosen[found++] = state;
                }
            }
        }
        while (found < chosen.length) {
            for (int i = found; i < chosen.length; i++) {
                chosen[i] = random.nextInt(states);
            }
            Arrays.sort(chosen);
            found = 1;
            for (int i = 1; i < chosen.length; i++) {
                if (chosen[i] != chosen[found - 1]) {
                    chosen[found++] = chosen[i];
                }
            }
        }
    }
}
