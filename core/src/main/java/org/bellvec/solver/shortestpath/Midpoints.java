package org.bellvec.solver.shortestpath;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.operator.SweptRows;
import org.bellvec.solver.reduction.GraphSolution;

/** Reads an answer off a lower and an upper bound. */
final class Midpoints {
    private Midpoints() {}

    /** Takes the change from the lower bound to the upper. */
    static double error(Change gap) {
        return gap.largestDelta() / 2 + 16 * ROUNDOFF * (gap.largestValue() + gap.largestDelta());
    }

    /** The slots are a policy that earns the lower bound. */
    static GraphSolution between(SweptRows graph, double[] lower, double[] upper, int[] slots) {
        double[] values = new double[graph.bellman().states()];
        Arrays.setAll(values, state -> lower[state] / 2 + upper[state] / 2);
        double error = error(graph.bellman().measure(lower, upper));
        return new GraphSolution(values, graph.pairs(slots), error, Bracket.of(lower.clone(), upper.clone()));
    }
}
