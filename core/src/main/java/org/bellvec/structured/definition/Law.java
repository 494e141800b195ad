package org.bellvec.structured.definition;

/**
 * The probability of each point of a shock.
 *
 * @param rescale how far from 1 the given sum was, if it had to be rescaled
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Law(double[] probabilities, double rescale) {}
