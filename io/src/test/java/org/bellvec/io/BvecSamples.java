package org.bellvec.io;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.SharedRowBuilder;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;

/** The models of the stored .bvec files. Between them they use every part of the format. Never change them. */
final class BvecSamples {
    private BvecSamples() {}

    /** Its steps have patterned and gathered columns with endings, dense rows, and uneven sparse rows. */
    static Model byStep() {
        int states = 40;
        ModelBuilder builder = ModelBuilder.of(states, 3)
                .stateLabels(Labels.of(IntStream.range(0, states)
                                .mapToObj(i -> "état " + i)
                                .toList())
                        .orNumbers())
                .actionLabels(Labels.of(List.of("wait", "=go", "jump")))
                .start(StartDistribution.of(new int[] {1, 7, 9}, new double[] {0.1, 0.2, 0.700001}))
                .stateSets(StateSets.of(Map.of("goal", BitSet.valueOf(new long[] {1L << 39 | 2}))))
                .holdsCosts(true);
        for (int state = 0; state < states - 1; state++) {
            builder.step(0)
                    .transition(state, 0, state + 1, 0.75, 1)
                    .transition(state, 0, 0, 0.25, 1)
                    .transition(state, 2, state * state % states, 0.5, state)
                    .ending(state, 2, 3, 0.5, -2);
            for (int next = 0; next < (state < 8 ? 32 : 1); next++) {
                builder.step(1).transition(state, 1, (state + next) % states, state < 8 ? 1.0 / 32 : 1, state % 5);
            }
            for (int next = 0; next < (state == 4 ? 19 : 1); next++) {
                for (int action = 0; action < (state == 4 ? 3 : 1); action++) {
                    builder.step(2).transition(state, action, 2 * next + action, state == 4 ? 1.0 / 19 : 1, 3 - action);
                }
            }
        }
        return builder.build();
    }

    static Model sharedRows() {
        return SharedRowBuilder.of(3, 2, 2)
                .transition(0, 0, 0.5, 1)
                .transition(0, 1, 0.5, 3)
                .transition(1, 2, 1, 0)
                .choice(0, 0, 0, -1)
                .choice(0, 1, 1, 2)
                .choice(1, 1, 0, 0)
                .build();
    }
}
