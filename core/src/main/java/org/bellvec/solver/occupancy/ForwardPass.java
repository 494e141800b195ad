package org.bellvec.solver.occupancy;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.graph.Graph;
import org.bellvec.model.StartDistribution;
import org.bellvec.runtime.CompensatedSum;

/** Moves the start distribution forwards, a step at a time. It stores no transitions. */
public final class ForwardPass {
    private static final double NEGLIGIBLE = 1e-17;

    private final PolicyMoves moves;
    private final double discount;
    private double[] current;
    private double mass = 1;
    /** The logarithm of the factor by which a current weight may be off. */
    private double drift = 8 * ROUNDOFF;

    private long terms;

    private ForwardPass(PolicyMoves moves, double discount) {
        this.moves = moves;
        this.discount = discount;
        current = new double[moves.model.states()];
        StartDistribution start = moves.model.start();
        for (int i = 0; i < start.size(); i++) {
            current[start.stateAt(i)] = start.probabilityAt(i);
        }
    }

    /** γʰ·P(sₕ = s) for each step of a horizon. */
    public static StateWeights byStep(PolicyMoves moves, double discount, int horizon) {
        ForwardPass pass = new ForwardPass(moves, discount);
        double[][] weights = new double[horizon][];
        double error = 0;
        for (int step = 0; step < horizon; step++) {
            if (step > 0) {
                pass.advance(step - 1);
            }
            weights[step] = pass.current;
            error += pass.error();
        }
        return new StateWeights(weights, error);
    }

    /** The sum of those over all steps, for a discount below 1. */
    public static StateWeights summed(PolicyMoves moves, double discount) {
        ForwardPass pass = new ForwardPass(moves, discount);
        double[] sums = new double[pass.current.length];
        double error = 0;
        for (double total = 0; pass.mass > NEGLIGIBLE; pass.advance(0)) {
            for (int state = 0; state < sums.length; state++) {
                sums[state] += pass.current[state];
            }
            total += pass.mass;
            error += pass.error() + ROUNDOFF * total;
        }
        return new StateWeights(new double[][] {sums}, error + (pass.mass + pass.error()) / (1 - discount));
    }

    private double error() {
        return 1.01 * mass * StrictMath.expm1(drift) + (double) terms * Double.MIN_NORMAL;
    }

    private void advance(int step) {
        double[] following = new double[current.length];
        double[] lost = new double[current.length];
        long before = terms;
        for (int state = 0; state < current.length; state++) {
            if (current[state] > 0) {
                double weight = discount * current[state];
                moves.forEach(step, state, (next, probability) -> {
                    if (next != Graph.END) {
                        lost[next] += CompensatedSum.errorOfSum(following[next], weight * probability);
                        following[next] += weight * probability;
                        terms++;
                    }
                });
            }
        }
        mass = 0;
        for (int state = 0; state < following.length; state++) {
            following[state] += lost[state];
            mass += following[state];
        }
        current = following;
        double secondOrder = (double) (terms - before) * ROUNDOFF;
        drift += moves.weightError() + 3 * ROUNDOFF + secondOrder * secondOrder;
    }
}
