package org.bellvec.io;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;

/** Small models and policies for the tests of {@code .policy} files. */
final class PolicySamples {
    static final Labels.Part LEVEL = new Labels.Part("level", Labels.ofNumbers(-1, 0.5, 4));
    static final Labels.Part MODE = new Labels.Part("mode", Labels.of(List.of("off", "été")));
    static final Labels ACTIONS = Labels.ofParts(List.of(
            new Labels.Part("flow", Labels.ofNumbers(-0.25, 2)),
            new Labels.Part("valve", Labels.of(List.of("shut", "open"))),
            new Labels.Part("crew", Labels.numbered(1))));

    private PolicySamples() {}

    /** Each action pays its number and stays. The states from {@code live} on are terminal. */
    static Model model(Labels states, Labels actions, int live) {
        ModelBuilder builder = ModelBuilder.of(states.size(), actions.size())
                .stateLabels(states)
                .actionLabels(actions);
        for (int state = 0; state < live; state++) {
            for (int action = 0; action < actions.size(); action++) {
                builder.transition(state, action, state, 1, action);
            }
        }
        return builder.build();
    }

    /** (0.5, été) is not possible, and (4, été) is terminal. */
    static Model tank() {
        return model(Labels.ofParts(List.of(LEVEL, MODE), new int[] {0, 1, 2, 3, 5}), ACTIONS, 4);
    }

    static StandalonePolicy byStep() {
        return StandalonePolicy.of(tank(), (step, state) -> (step + state) % 4, 3);
    }

    /** What tank-v1.policy was written from. */
    static StandalonePolicy random() {
        double[][] first = {{0.25, 0, 0, 0.75}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {}};
        double[][] second =
                IntStream.range(0, 5).mapToObj(_ -> new double[] {0, 1, 0, 0}).toArray(double[][]::new);
        second[4] = new double[0];
        Policy policy = Policy.random(new double[][][] {first, second});
        return StandalonePolicy.of(tank(), Planner.evaluate(tank(), Criterion.finiteHorizon(2), policy));
    }
}
