package org.bellvec.learning;

import java.util.Arrays;
import java.util.function.Consumer;
import org.bellvec.model.Model;
import org.bellvec.model.Simulator;
import org.bellvec.packed.Diagonals;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Team;
import org.bellvec.simd.AliasRows;
import org.bellvec.simd.Samples;
import org.bellvec.simd.SamplingKernels;
import org.bellvec.tabular.Pairs;

/** The Q and V of {@link QLearning}, laid out for the kernels and for threads. A <i>tile</i> is a run of states at one step. */
final class QTable {
    /** Samples in a round, per thread, below which handing work over costs more than it saves. */
    private static final long SAMPLES_PER_THREAD = 1 << 14;

    private final int states;
    private final int steps;
    private final boolean hasHorizon;
    private final SamplingKernels kernels;
    private final Pairs pairs;
    private final RoundSampler sampler;
    private final Consumer<Tile> update;
    private final Team.Task updateTile = this::updateTile;

    /** By thread. */
    private final Tile[] tiles;

    /** By step and run of states, in the order of the run's diagonals. */
    private final double[][][] q;

    /** By step. State s is at s + 1, after the value of an ending. */
    private double[][] values;

    private double[][] nextValues;

    QTable(
            Simulator simulator,
            Criterion criterion,
            SamplingKernels kernels,
            RunOptions options,
            Consumer<Tile> update) {
        this.kernels = kernels;
        this.update = update;
        states = simulator.states();
        steps = criterion.horizon().orElse(1);
        hasHorizon = criterion.horizon().isPresent();
        pairs = new Pairs(simulator, steps, 2.0 * Double.BYTES);
        sampler = new RoundSampler(simulator, steps, kernels, options.seed());
        q = new double[steps][Diagonals.runs(states)][];
        for (int step = 0; step < steps; step++) {
            for (int run = 0; run < q[step].length; run++) {
                q[step][run] =
                        new double[AliasRows.padded(sampler.order(step, run).rows())];
            }
        }
        values = new double[steps + 1][states + 1];
        nextValues = new double[steps + 1][states + 1];
        int threads = simulator instanceof Model ? options.threads() : 1;
        tiles = new Tile[Math.clamp((long) steps * pairs.count(0) / SAMPLES_PER_THREAD, 1, threads)];
        Arrays.setAll(tiles, _ -> new Tile());
    }

    int threads() {
        return tiles.length;
    }

    /** One round. The new V is seen only after all tiles are done, so their order does not matter. */
    void updateEveryTile(Team team) {
        team.run(Math.multiplyExact(steps, q[0].length), updateTile);
        double[][] held = values;
        values = nextValues;
        nextValues = held;
    }

    /** All steps of a run of states are neighbouring tasks, so that they find its tables in cache. */
    private void updateTile(int task, int thread) {
        Tile tile = tiles[thread];
        tile.step = task % steps;
        tile.run = task / steps;
        if (sampler.order(tile.step, tile.run).slots() > 0) {
            update.accept(tile);
        }
    }

    Pairs pairs() {
        return pairs;
    }

    /** A copy of Q, by step and in the order of the {@link #pairs}. */
    double[][] byPair() {
        double[][] table = pairs.newTable(steps);
        for (int step = 0; step < steps; step++) {
            for (int state = 0; state < states; state++) {
                int run = state / Diagonals.RUN;
                int first = pairs.first(step, state);
                for (int pair = first; pair < pairs.first(step, state + 1); pair++) {
                    table[step][pair] = q[step][run][sampler.order(step, run).row(state, pair - first)];
                }
            }
        }
        return table;
    }

    /** The tile that one thread is at. It is moved, so that a round allocates nothing. */
    final class Tile {
        private final Samples samples = new Samples();
        private final double[] best = new double[Diagonals.RUN];
        private int step;
        private int run;

        /** An outcome for each entry of {@link #q()}. Valid until the next call. */
        Samples draw(long round) {
            sampler.draw(round, step, run, samples);
            return samples;
        }

        double[] q() {
            return q[step][run];
        }

        /** V of the next step from the round before, as the outcomes index it. */
        double[] laterValues() {
            return values[hasHorizon ? step + 1 : 0];
        }

        /** Sets each state's V for the next round to its largest Q. */
        void maximize() {
            Diagonals order = sampler.order(step, run);
            System.arraycopy(q(), 0, best, 0, order.length(0));
            for (int slot = 1; slot < order.slots(); slot++) {
                kernels.raise(best, q(), order.firstRow(slot), order.length(slot));
            }
            double[] next = nextValues[step];
            for (int rank = 0; rank < order.length(0); rank++) {
                next[order.state(rank) + 1] = best[rank];
            }
        }
    }
}
