package org.bellvec.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardRange;
import org.bellvec.model.Simulator;
import org.bellvec.packed.AliasTables;
import org.bellvec.packed.Diagonals;
import org.bellvec.packed.Stage;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.AliasRows;
import org.bellvec.simd.Samples;
import org.bellvec.simd.SamplingKernels;

/** Draws one outcome for each row of a run of states: from alias tables in the kernel, or else from the simulator. */
final class RoundSampler {
    private final Simulator simulator;
    private final RewardRange range;
    private final SamplingKernels kernels;
    private final long key;
    private final Diagonals[][] orders;

    /** By step, like the orders; empty if the simulator must be asked. */
    private final AliasTables[] tables;

    RoundSampler(Simulator simulator, int steps, SamplingKernels kernels, long seed) {
        this.simulator = simulator;
        this.kernels = kernels;
        range = simulator.rewardRange();
        key = RandomStream.key(seed, "q-learning", 0);
        orders = new Diagonals[simulator.steps().isPresent() ? steps : 1][Diagonals.runs(simulator.states())];
        tables = tablesOf(simulator, orders.length);
        for (int i = 0; i < orders.length; i++) {
            int step = i;
            Arrays.setAll(
                    orders[step],
                    run -> new Diagonals(run, simulator.states(), state -> simulator.actionCount(step, state)));
        }
    }

    private static AliasTables[] tablesOf(Simulator simulator, int steps) {
        if (!(simulator instanceof Model model) || !model.rewardNoise().isNone()) {
            return new AliasTables[0];
        }
        List<AliasTables> tables = new ArrayList<>();
        OperatorSource source = model.unwrap(OperatorSource.class).orElse(null);
        for (int step = 0; source != null && step < steps && source.operator(step) instanceof Stage stage; step++) {
            Memory.requireHeap(
                    "The sampling tables", 12.0 * (double) model.summary().transitions());
            tables.add(stage.aliasTables());
        }
        return tables.toArray(AliasTables[]::new);
    }

    Diagonals order(int step, int run) {
        return orders[orders.length == 1 ? 0 : step][run];
    }

    void draw(long round, int step, int run, Samples samples) {
        long runKey = RandomStream.key(RandomStream.key(key, round), ((long) step << 32) | run);
        if (tables.length > 0) {
            kernels.draw(tables[tables.length == 1 ? 0 : step].run(run).rows(), runKey, samples);
            return;
        }
        Diagonals order = order(step, run);
        RandomStream random = new RandomStream(runKey, "", 0);
        CheckedSampler sampler = new CheckedSampler(simulator, range);
        samples.resize(AliasRows.padded(order.rows()));
        for (int slot = 0; slot < order.slots(); slot++) {
            for (int rank = 0; rank < order.length(slot); rank++) {
                int state = order.state(rank);
                Outcome outcome = sampler.draw(step, state, simulator.action(step, state, slot), random);
                samples.set(order.firstRow(slot) + rank, outcome.next(), outcome.reward(), outcome.done());
            }
        }
    }
}
