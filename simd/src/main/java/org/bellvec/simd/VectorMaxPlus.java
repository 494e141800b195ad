package org.bellvec.simd;

import static org.bellvec.simd.Fma.FUSED;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.fma;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** {@link TensorKernels#maximize} with one column in each lane, several vectors at a time. The last ones overlap those before. */
final class VectorMaxPlus {
    private VectorMaxPlus() {}

    static void maximize(MaxPlusMatrix matrix, Tile tile, double discount, Tensors tensors) {
        int last = tile.columns() - LANES;
        int column = 0;
        for (; matrix.corners() == null && column + 4 * LANES <= tile.columns(); column += 4 * LANES) {
            maximizeFour(matrix, tile, discount, tensors, column);
        }
        for (; column < tile.columns(); column += 2 * LANES) {
            int low = Math.min(column, last);
            maximizeColumns(matrix, tile, discount, tensors, low, Math.min(column + LANES, last) - low);
        }
    }

    /** Each comparison waits for the one before, so it takes four vectors to keep the units busy. */
    private static void maximizeFour(MaxPlusMatrix matrix, Tile tile, double factor, Tensors tensors, int column) {
        int[] first = matrix.first();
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
            DoubleVector best2 = best0;
            DoubleVector best3 = best0;
            DoubleVector chosen0 = DoubleVector.zero(DOUBLES);
            DoubleVector chosen1 = chosen0;
            DoubleVector chosen2 = chosen0;
            DoubleVector chosen3 = chosen0;
            for (int entry = first[row], end = first[row + 1]; entry != end; entry++) {
                int source = inAt + matrix.sources()[entry];
                int at = rewardsAt + matrix.rewardOffsets()[entry];
                DoubleVector action0 = DoubleVector.broadcast(DOUBLES, (double) matrix.actions()[entry]);
                DoubleVector action1 = action0;
                DoubleVector action2 = action0;
                DoubleVector action3 = action0;
                if (earlier.length > 0) {
                    action0 = DoubleVector.fromArray(DOUBLES, earlier, source).add(action0);
                    action1 = DoubleVector.fromArray(DOUBLES, earlier, source + LANES)
                            .add(action1);
                    action2 = DoubleVector.fromArray(DOUBLES, earlier, source + 2 * LANES)
                            .add(action2);
                    action3 = DoubleVector.fromArray(DOUBLES, earlier, source + 3 * LANES)
                            .add(action3);
                }
                DoubleVector paid0;
                DoubleVector paid1;
                DoubleVector paid2;
                DoubleVector paid3;
                if (byColumn) {
                    paid0 = DoubleVector.fromArray(DOUBLES, rewards, at).mul(scale);
                    paid1 = DoubleVector.fromArray(DOUBLES, rewards, at + LANES).mul(scale);
                    paid2 = DoubleVector.fromArray(DOUBLES, rewards, at + 2 * LANES)
                            .mul(scale);
                    paid3 = DoubleVector.fromArray(DOUBLES, rewards, at + 3 * LANES)
                            .mul(scale);
                } else {
                    paid0 = DoubleVector.broadcast(DOUBLES, rewards[at]).mul(scale);
                    paid1 = paid0;
                    paid2 = paid0;
                    paid3 = paid0;
                }
                DoubleVector value0 = fma(discount, DoubleVector.fromArray(DOUBLES, in, source), paid0);
                DoubleVector value1 = fma(discount, DoubleVector.fromArray(DOUBLES, in, source + LANES), paid1);
                DoubleVector value2 = fma(discount, DoubleVector.fromArray(DOUBLES, in, source + 2 * LANES), paid2);
                DoubleVector value3 = fma(discount, DoubleVector.fromArray(DOUBLES, in, source + 3 * LANES), paid3);
                VectorMask<Double> better0 = value0.compare(VectorOperators.GT, best0);
                VectorMask<Double> better1 = value1.compare(VectorOperators.GT, best1);
                VectorMask<Double> better2 = value2.compare(VectorOperators.GT, best2);
                VectorMask<Double> better3 = value3.compare(VectorOperators.GT, best3);
                best0 = best0.blend(value0, better0);
                best1 = best1.blend(value1, better1);
                best2 = best2.blend(value2, better2);
                best3 = best3.blend(value3, better3);
                chosen0 = chosen0.blend(action0, better0);
                chosen1 = chosen1.blend(action1, better1);
                chosen2 = chosen2.blend(action2, better2);
                chosen3 = chosen3.blend(action3, better3);
            }
            best0.intoArray(tensors.out, outAt);
            best1.intoArray(tensors.out, outAt + LANES);
            best2.intoArray(tensors.out, outAt + 2 * LANES);
            best3.intoArray(tensors.out, outAt + 3 * LANES);
            if (tensors.outActions.length > 0) {
                chosen0.intoArray(tensors.outActions, outAt);
                chosen1.intoArray(tensors.outActions, outAt + LANES);
                chosen2.intoArray(tensors.outActions, outAt + 2 * LANES);
                chosen3.intoArray(tensors.outActions, outAt + 3 * LANES);
            }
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
