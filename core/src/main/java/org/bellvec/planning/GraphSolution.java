package org.bellvec.planning;

import org.bellvec.graph.Graph;

/**
 * Values of a graph's states, and the pair that each takes, or {@link Graph#NONE}. Both the optimal values and the
 * policy's own are within {@code error} of these. Infinite ones are exact.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record GraphSolution(double[] values, int[] pairs, double error) {}
