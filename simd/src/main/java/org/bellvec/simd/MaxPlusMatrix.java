package org.bellvec.simd;

import org.jspecify.annotations.Nullable;

/**
 * A matrix in compressed rows, whose product takes the largest of reward plus operand, in place of the sum of products. Each entry
 * is one point of a part of the action.
 *
 * @param sources by entry, the operand's offset
 * @param corners if an entry lies between several offsets, a row of their weights for each, in place of the sources
 * @param actions by entry, what it adds to the action's number
 * @param rewardOffsets by entry, where its reward is
 * @param byColumn whether each column has its own reward, side by side
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MaxPlusMatrix(
        int[] first,
        int[] sources,
        @Nullable SparseMatrix corners,
        int[] actions,
        int[] rewardOffsets,
        double[] rewards,
        boolean byColumn) {}
