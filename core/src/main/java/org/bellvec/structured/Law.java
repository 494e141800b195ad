package org.bellvec.structured;

/**
 * The probability of each point of a shock.
 *
 * @param rescale how far from 1 the given sum was, if it had to be rescaled
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Law(double[] probabilities, double rescale) {}
