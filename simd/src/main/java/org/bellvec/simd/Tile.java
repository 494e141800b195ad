package org.bellvec.simd;

/**
 * Some rows of a matrix, and the neighbouring columns of a dense operand that they multiply.
 *
 * @param inAt where the operand's first column is, to which each entry adds its own offset
 * @param outAt where the top row's first result goes
 * @param width the distance between two rows of results
 * @param rewardsAt as {@code inAt}, for the rewards of a {@link MaxPlusMatrix}
 */
public record Tile(int top, int bottom, int columns, int inAt, int outAt, int width, int rewardsAt) {}
