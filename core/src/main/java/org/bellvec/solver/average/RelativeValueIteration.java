package org.bellvec.solver.average;

import java.util.Arrays;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.Chunks;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.chain.iterative.PartialEvaluation;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PackedGraph;
import org.bellvec.solver.shortestpath.Strategy;
import org.jspecify.annotations.Nullable;

/**
 * Relative value iteration (White 1963) on one end component, with {@link OdoniBound} after each sweep.
 *
 * <p>It iterates h ← ½h + ½(Th − h₀). The halves let periodic chains settle (Schweitzer 1971), and h₀ tends to the gain. The
 * automatic method adds a {@link PartialEvaluation} after each sweep.
 */
final class RelativeValueIteration implements Strategy.Sweeps {
    /** Sweeps without a better bound to allow once it is near the rounding. */
    private static final int PATIENCE_IN_NOISE = 50;

    private final PackedGraph graph;
    private final Tolerance tolerance;
    private final int[] slots;
    private final Chunks chunks;
    private final Backup optimal;
    private final Iterate iterate;
    private final @Nullable PartialEvaluation evaluation;
    private OdoniBound bound = new OdoniBound(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    private double noise;
    private double bestError = Double.POSITIVE_INFINITY;
    private int sinceBest;

    RelativeValueIteration(PackedGraph graph, double[] bias, Tolerance tolerance, boolean evaluates) {
        this.graph = graph;
        this.tolerance = tolerance;
        Bellman bellman = graph.bellman();
        slots = bellman.newSlots();
        chunks = new Chunks(bellman.team(), bellman.states());
        optimal = bellman.optimal(0, slots);
        iterate = new Iterate(bellman.newValues());
        for (int state = 0; state < bias.length; state++) {
            iterate.values()[state] = bias[state] - bias[0];
        }
        evaluation = evaluates ? new PartialEvaluation(bellman, slots).afterDampedSweeps() : null;
    }

    @Override
    public String name() {
        return "relative value iteration";
    }

    @Override
    public Proof step() {
        Change change = iterate.sweep(optimal);
        noise = graph.noise(change);
        bound = OdoniBound.of(change, noise);
        damp(iterate.spare(), iterate.values());
        sinceBest = bound.error() < 0.99 * bestError || bound.error() > 4 * noise ? 0 : sinceBest + 1;
        bestError = Math.min(bestError, bound.error());
        boolean last = sinceBest > PATIENCE_IN_NOISE || !(change.largestValue() <= Rounding.LARGEST_VALUE);
        return new Proof(bound.error(), Math.abs(bound.middle()), last);
    }

    private void damp(double[] before, double[] after) {
        chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                after[state] = (before[state] + (after[state] - before[0])) / 2;
            }
        });
    }

    @Override
    public void accelerate() {
        if (evaluation != null) {
            evaluation.run(iterate, bound.span(), bound.targetSpan(tolerance, noise));
        }
    }

    @Override
    public int[] slots() {
        return slots;
    }

    /** Of the latest step. */
    Gain gain() {
        double[] values = iterate.spare();
        double[] bias = new double[graph.bellman().states()];
        Arrays.setAll(bias, state -> values[state] - values[0]);
        double[] swept = values.clone();
        return new Gain(bound, bias, graph.pairs(slots), Bracket.of(swept, swept));
    }
}
