package org.bellvec.solver.discounted;

import java.util.function.BiConsumer;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.InPlaceSweeps;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.TopologicalEvaluation;
import org.bellvec.solver.operator.Wavefront;
import org.bellvec.solver.reduction.FlowOrder;
import org.bellvec.solver.reduction.Reordering;
import org.jspecify.annotations.Nullable;

/**
 * What {@link AdaptivePolicyIteration} tries on a model that sweeps solve slowly, cheapest in the best case first. Each is given up
 * for good when it fails, and none can make an answer wrong, since the next sweep proves whatever it leaves.
 */
final class Remedies {
    /** Smaller models are soon handed over to elimination. */
    private static final int FEWEST_STATES = 1024;
    /** Twice what a topological evaluation costs, which limits what they can waste. */
    private static final int SWEEPS_PER_EVALUATION = 100;

    private static final int FEWEST_EVALUATIONS = 4;
    private static final int MOST_EVALUATIONS = 64;
    /** What is still unsolved after this many is a slow chain, which a Krylov solve serves better. */
    private static final int MOST_IN_PLACE_ROUNDS = 256;

    private final ValueIteration method;
    private final Bellman bellman;
    private final Iterate iterate;
    private final @Nullable BiConsumer<Bellman, Iterate> reorderedSolver;
    private @Nullable FlowOrder order;
    private @Nullable TopologicalEvaluation topological;
    private @Nullable InPlaceSweeps inPlace;
    private boolean mayUseWavefront;
    private boolean mayEvaluate;
    private boolean mayReorder;
    private long evaluationsLeft;
    private int inPlaceRounds;

    /** Without a solver for it, the model is itself a reordered copy, on which the first remedies have failed. */
    Remedies(ValueIteration method, @Nullable BiConsumer<Bellman, Iterate> reorderedSolver) {
        this.method = method;
        this.reorderedSolver = reorderedSolver;
        bellman = method.bellman;
        iterate = method.iterate;
        boolean large = reorderedSolver != null && bellman.states() >= FEWEST_STATES;
        mayUseWavefront = large && Wavefront.fits(bellman);
        mayEvaluate = large && TopologicalEvaluation.fits(bellman);
        mayReorder = Reordering.mayPay(bellman);
    }

    /** Goes on with a remedy that is under way, and tells whether there was one. */
    boolean resume() {
        if (topological != null) {
            if (evaluationsLeft-- > 0 && evaluate(topological)) {
                return true;
            }
            topological = null;
        }
        if (inPlace != null && inPlaceRounds++ < MOST_IN_PLACE_ROUNDS) {
            inPlace.run(iterate);
            return true;
        }
        return false;
    }

    /**
     * Tries those that are left, and tells whether one has moved the values.
     *
     * @param stale whether greedy policies keep going out of date, as they do while values spread out from a goal
     */
    boolean start(double sweepsLeft, boolean stale) {
        boolean canEnd = bellman.operator(0).facts().canEnd();
        if (mayUseWavefront && (canEnd || stale)) {
            mayUseWavefront = false;
            if (order().isDeep()) {
                method.moveBelowFixedPoint();
                new Wavefront(bellman, order().states(), order().levelEnds()).run(iterate.values(), change());
                return true;
            }
        }
        if (mayEvaluate) {
            mayEvaluate = false;
            topological = new TopologicalEvaluation(bellman);
            evaluationsLeft =
                    (long) Math.min(MOST_EVALUATIONS, FEWEST_EVALUATIONS + sweepsLeft / SWEEPS_PER_EVALUATION);
            if (resume()) {
                return true;
            }
        }
        if (mayReorder && reorderedSolver != null) {
            mayReorder = false;
            if (order().isDeep()) {
                Reordering.solve(bellman, order(), iterate.values(), reorderedSolver);
                return true;
            }
        }
        if (inPlace == null && stale && canEnd && bellman.operator(0).layout().sweepsInPlace()) {
            boolean up = bellman.bestState(iterate.values()) < bellman.states() / 2;
            inPlace = new InPlaceSweeps(bellman, up ? InPlaceSweeps.Direction.UP : InPlaceSweeps.Direction.DOWN);
            method.moveBelowFixedPoint();
            return resume();
        }
        return false;
    }

    /** A failure leaves the values as they were. */
    private boolean evaluate(TopologicalEvaluation evaluation) {
        double[] values = bellman.newValues();
        System.arraycopy(iterate.values(), 0, values, 0, values.length);
        if (!evaluation.evaluate(method.slots(), values, change())) {
            return false;
        }
        if (!bellman.operator(0).facts().canEnd()) {
            // The proof ignores a constant, and smaller values round less.
            Change range = bellman.measure(values, values);
            bellman.shift(values, -(range.lowestValue() + range.highestValue()) / 2);
        }
        System.arraycopy(values, 0, iterate.spare(), 0, values.length);
        iterate.swap();
        return true;
    }

    private double change() {
        return Math.max(
                method.bound().targetSpan(method.tolerance) / 2, method.bound().noise() / 4);
    }

    private FlowOrder order() {
        if (order == null) {
            order = FlowOrder.of(bellman.model(), bellman.bestState(iterate.values()), bellman.team());
        }
        return order;
    }
}
