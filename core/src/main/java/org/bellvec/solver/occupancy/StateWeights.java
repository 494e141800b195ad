package org.bellvec.solver.occupancy;

/**
 * A weight for each step and state.
 *
 * @param error bounds the sum of the errors of all finite weights. Infinite ones are exact.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StateWeights(double[][] byStep, double error) {}
