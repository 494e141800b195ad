package org.bellvec.simd;

import static org.bellvec.simd.Fma.FUSED;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** {@link TensorKernels#maximize} with one column in each lane, two vectors at a time. The last ones overlap those before. */
final class VectorMaxPlus {
    private VectorMaxPlus() {}

    static void maximize(MaxPlusMatrix matrix, Tile tile, double discount, Tensors tensors) {
        int last = tile.columns() - LANES;
        for (int column = 0; column < tile.columns(); column += 2 * LANES) {
            int low = Math.min(column, last);
            maximizeColumns(matrix, tile, discount, tensors, low, Math.min(column + LANES, last) - low);
        }
    }

    private static void maximizeColumns(
            MaxPlusMatrix matrix, Tile tile, double factor, Tensors tensors, int column, int gap) {
        int[] first = matrix.first();
        SparseMatrix corners = matrix.corners();
        double[] rewards = matrix.rewards();
        double[] in = tensors.in;
        double[] earlier = tensors.inActions;
        boolean byColumn = matrix.byColumn();
        int inAt = tile.inAt() + column;
        int rewardsAt = tile.rewardsAt() + (byColumn ? column : 0);
        DoubleVector discount = DoubleVector.broadcast(DOUBLES, factor);
        DoubleVector scale = DoubleVector.broadcast(DOUBLES, tensors.rewardScale);
        for (int row = tile.top(), outAt = tile.outAt() + column; row != tile.bottom(); row++, outAt += tile.width()) {
            DoubleVector best0 = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
            DoubleVector best1 = best0;
            DoubleVector chosen0 = DoubleVector.zero(DOUBLES);
            DoubleVector chosen1 = chosen0;
            for (int entry = first[row], end = first[row + 1]; entry != end; entry++) {
                DoubleVector action0 = DoubleVector.broadcast(DOUBLES, (double) matrix.actions()[entry]);
                DoubleVector action1 = action0;
                DoubleVector future0 = DoubleVector.zero(DOUBLES);
                DoubleVector future1 = future0;
                if (corners == null) {
                    int source = inAt + matrix.sources()[entry];
                    future0 = DoubleVector.fromArray(DOUBLES, in, source);
                    future1 = DoubleVector.fromArray(DOUBLES, in, source + gap);
                    if (earlier.length > 0) {
                        action0 =
                                DoubleVector.fromArray(DOUBLES, earlier, source).add(action0);
                        action1 = DoubleVector.fromArray(DOUBLES, earlier, source + gap)
                                .add(action1);
                    }
                } else {
                    for (int corner = corners.first[entry]; corner != corners.first[entry + 1]; corner++) {
                        DoubleVector weight = DoubleVector.broadcast(DOUBLES, corners.values[corner]);
                        DoubleVector at0 = DoubleVector.fromArray(DOUBLES, in, inAt + corners.columns[corner]);
                        DoubleVector at1 = DoubleVector.fromArray(DOUBLES, in, inAt + corners.columns[corner] + gap);
                        future0 = FUSED
                                ? weight.fma(at0, future0)
                                : weight.mul(at0).add(future0);
                        future1 = FUSED
                                ? weight.fma(at1, future1)
                                : weight.mul(at1).add(future1);
                    }
                }
                int at = rewardsAt + matrix.rewardOffsets()[entry];
                DoubleVector paid0;
                DoubleVector paid1;
                if (byColumn) {
                    paid0 = DoubleVector.fromArray(DOUBLES, rewards, at).mul(scale);
                    paid1 = DoubleVector.fromArray(DOUBLES, rewards, at + gap).mul(scale);
                } else {
                    paid0 = DoubleVector.broadcast(DOUBLES, rewards[at]).mul(scale);
                    paid1 = paid0;
                }
                DoubleVector value0 = FUSED
                        ? discount.fma(future0, paid0)
                        : discount.mul(future0).add(paid0);
                DoubleVector value1 = FUSED
                        ? discount.fma(future1, paid1)
                        : discount.mul(future1).add(paid1);
                VectorMask<Double> better0 = value0.compare(VectorOperators.GT, best0);
                VectorMask<Double> better1 = value1.compare(VectorOperators.GT, best1);
                best0 = best0.blend(value0, better0);
                best1 = best1.blend(value1, better1);
                chosen0 = chosen0.blend(action0, better0);
                chosen1 = chosen1.blend(action1, better1);
            }
            best0.intoArray(tensors.out, outAt);
            best1.intoArray(tensors.out, outAt + gap);
            if (tensors.outActions.length > 0) {
                chosen0.intoArray(tensors.outActions, outAt);
                chosen1.intoArray(tensors.outActions, outAt + gap);
            }
        }
    }
}
