package org.bellvec.solver.occupancy;

import java.util.Arrays;

/**
 * A weight for each step and state.
 *
 * @param error bounds the sum of the errors of all finite weights. Infinite ones are exact.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StateWeights(double[][] byStep, double error) {
    /** By a power of two, which rounds nothing short of underflow. */
    public StateWeights dividedBy(double divisor) {
        double[][] scaled = Arrays.stream(byStep).map(step -> Arrays.stream(step).map(weight -> weight == 0 ? 0 : Math.max(Double.MIN_NORMAL, weight / divisor)).toArray()).toArray(double[][]::new);
        return new StateWeights(scaled, error / divisor + Double.MIN_NORMAL * byStep.length * byStep[0].length);
    }
}
