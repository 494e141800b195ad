package org.bellvec.solver.reduction;

import org.bellvec.solver.bound.Bracket;

/**
 * Values of a graph's states, and the pair that each takes, or {@link Graph#NONE}. Both the optimal values and the
 * policy's own are within {@code error} of these. Infinite ones are exact.
 *
 * @param bracket what shows that to the checker
 * @param bias what shows the gains of the loops, where those matter
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GraphSolution(double[] values, int[] pairs, double error, Bracket bracket, Bracket bias) {
    /** Without a witness. */
    public GraphSolution(double[] values, int[] pairs, double error) {
        this(values, pairs, error, Bracket.NONE);
    }

    public GraphSolution(double[] values, int[] pairs, double error, Bracket bracket) {
        this(values, pairs, error, bracket, Bracket.ZERO);
    }

    /** The one with the smaller error; on a tie, the later. */
    public GraphSolution orBetter(GraphSolution later) {
        return later.error <= error ? later : this;
    }

    /** The largest absolute value that is finite. */
    public double magnitude() {
        double largest = 0;
        for (double value : values) {
            largest = Double.isFinite(value) ? Math.max(largest, Math.abs(value)) : largest;
        }
        return largest;
    }
}
